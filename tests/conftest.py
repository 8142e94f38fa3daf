import os
import re
from functools import lru_cache
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings
from playwright.sync_api import expect
from scipy.sparse import csr_matrix

import fsel
from benchmarks.serving import KEY, PROJECTOR, chromium, find_chromium, serve
from fsel import registry
from fsel.corpus.catalogue.downloads import cache_folder, find_archive
from fsel.corpus.catalogue.entries import BENCHMARKS
from fsel.corpus.catalogue.prepared import save_prepared
from fsel.corpus.corpus import Corpus
from tests.messages import support_messages

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
expect.set_options(timeout=60_000)

# Any address on a host other than this machine. A file's address has no host.
OUTSIDE = re.compile(r"^[^:/]+://(?!127\.0\.0\.1(:\d+)?/)[^/]")
SLOW_FIXTURES = {"browser", "benchmark_corpus", "cluster", "postgres"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if SLOW_FIXTURES.intersection(getattr(item, "fixturenames", ())):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def need():
    """Skip for want of something on a user's machine. CI has everything, so there it fails."""

    def check(present, what):
        if not present:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")

    return check


@pytest.fixture(scope="session")
def benchmark_corpus(need):
    @lru_cache(3)
    def load(name):
        archive = BENCHMARKS[name].archive
        need(find_archive(archive), f"{archive.file}: run `fsel fetch {name}`, or set FSEL_DATA")
        return fsel.load(name)

    return load


@pytest.fixture(scope="session")
def cluster():
    """The address of a Dask cluster on this machine."""
    from distributed import LocalCluster

    local = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_port": 0}
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as started:
        yield started.scheduler_address


@pytest.fixture(scope="session", autouse=True)
def own_folders(tmp_path_factory):
    """No test touches the user's cache, workspace or key. scipy-docs is prepared once, for every process to open."""
    downloads = cache_folder()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FSEL_DATA", os.environ.get("FSEL_DATA") or str(downloads))
        patch.setenv("FSEL_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("FSEL_WORKSPACE", "off")
        patch.setenv("FSEL_KEY", KEY)
        save_prepared(fsel.load("scipy-docs"))
        yield


@pytest.fixture
def plugin(tmp_path, monkeypatch):
    """Writes a plug-in's file. Whatever the test registers is forgotten after it."""
    monkeypatch.setattr("fsel.plugins.loading._loaded", {})
    monkeypatch.setenv("FSEL_WORKSPACE", str(tmp_path / "workspace"))
    before = [dict(table) for table in registry.TABLES]

    def write(code, name="mine.py"):
        (tmp_path / name).write_text(f"import fsel\n{code}\n", encoding="utf-8")
        return tmp_path / name

    yield write
    for table, rows in zip(registry.TABLES, before, strict=True):
        table.clear()
        table.update(rows)


@pytest.fixture(scope="session")
def samples():
    return Path(__file__).parent / "samples"


@pytest.fixture(scope="session")
def toy():
    return fsel.vectorize(fsel.load("toy"))


@pytest.fixture(scope="session")
def docs():
    return fsel.vectorize(fsel.load("scipy-docs"))


@pytest.fixture(scope="session")
def make_matrix():
    def make(X, labels, **options):
        X = csr_matrix(X)
        corpus = Corpus(
            "test", [str(label) for label in labels], X=X, terms=[f"t{i}" for i in range(X.shape[1])]
        )
        return fsel.vectorize(corpus, **options)

    return make


@pytest.fixture(scope="session")
def topics(make_matrix):
    """Three classes of 60, 40 and 30 documents, each with ten terms of its own among 60."""
    rng = np.random.default_rng(0)
    codes = np.repeat([0, 1, 2], [60, 40, 30])
    rates = 0.12 + 0.4 * (np.arange(60) // 10 == codes[:, None])
    return make_matrix(rng.poisson(rates), np.array(["a", "b", "c"])[codes])


@pytest.fixture(scope="session")
def messages():
    return fsel.vectorize(fsel.load(support_messages()))


@pytest.fixture(scope="module")
def browser(need):
    need(find_chromium(), "Chromium or Chrome on the PATH")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def url(browser):
    with serve() as (address, _):
        yield address


@pytest.fixture
def visitor(browser):
    """Opens a page as a new visitor. Any request that would leave the machine, or a script error, fails the test."""
    contexts, faults = [], []

    def refuse(route):
        faults.append(route.request.url)
        route.abort()

    def open_page(address, **options):
        contexts.append(browser.new_context(**{"viewport": PROJECTOR} | options))
        contexts[-1].route(OUTSIDE, refuse)
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        for page in context.pages:
            print(page.url, page.locator("body").inner_text())  # pytest shows it when the test has failed
        context.close()
    assert faults == []
