import gzip
import hashlib
import os
import subprocess
import sys
import threading
import time
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

import fsel
from benchmarks.serving import free_port
from fsel import progress
from fsel.cli import main
from fsel.corpus.catalogue import entries as catalogue
from fsel.corpus.catalogue.benchmarks import Document
from fsel.corpus.catalogue.downloads import Archive, download
from fsel.corpus.catalogue.prepared import prepared_path, read_prepared, save_prepared
from fsel.corpus.corpus import Corpus

CONTENT = b"a tea\nb milk\n" * 50_000
PACKED = gzip.compress(CONTENT)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests = getattr(self.server, "requests", 0) + 1
        if self.path == "/gone" or (self.path == "/busy-once" and self.server.requests == 1):
            self.send_error(404 if self.path == "/gone" else 503)
            return
        if self.path == "/silent":
            time.sleep(0.5)
            return
        content = PACKED if self.path == "/gzip" else CONTENT
        self.send_response(200)
        if self.path == "/gzip":
            self.send_header("Content-Encoding", "gzip")
        if self.path != "/no-length":
            self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        is_cut = self.path == "/cut" or (self.path == "/cut-twice" and self.server.requests <= 2)
        self.wfile.write(content[: len(content) // 2] if is_cut else content)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("FSEL_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("FSEL_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return tmp_path / "cache"


@pytest.fixture
def archive(cache):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield Archive(
            "demo.txt",
            (f"http://127.0.0.1:{server.server_port}/whole",),
            hashlib.sha256(CONTENT).hexdigest(),
            1,
        )
        server.shutdown()


@pytest.fixture
def entry(archive, monkeypatch):
    def install(documents=100_000, **changes):
        def read(path):
            return [Document(*line.split()) for line in path.read_text().splitlines()]

        monkeypatch.setitem(
            catalogue.CATALOGUE,
            "demo",
            catalogue.Benchmark("", "", replace(archive, **changes), read, documents),
        )

    return install


def test_download_reports_progress_and_falls_back_to_a_mirror(archive, cache):
    seen = []
    urls = (f"http://127.0.0.1:{free_port()}/", *archive.urls)
    with progress.listening(seen.append):
        assert download(replace(archive, urls=urls)).read_bytes() == CONTENT
    assert 0 < seen[0] < seen[-1] == 1


def at(archive, path, **changes):
    return replace(archive, urls=(archive.urls[0].replace("whole", path),), **changes)


@pytest.mark.parametrize("path", ["busy-once", "cut-twice"])
def test_a_download_gets_three_tries(archive, path, monkeypatch):
    monkeypatch.setattr("pooch.core.time", SimpleNamespace(sleep=lambda seconds: None))
    assert download(at(archive, path)).read_bytes() == CONTENT


def test_an_archive_labelled_as_gzip_encoded_stays_packed(archive):
    assert download(at(archive, "gzip", sha256=hashlib.sha256(PACKED).hexdigest())).read_bytes() == PACKED


def test_progress_moves_without_a_content_length(archive):
    seen = []
    with progress.listening(seen.append):
        download(at(archive, "no-length"))
    assert 0 < seen[0] < seen[-1] == len(CONTENT) / 1e6


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("whole", "failed its checksum"),
        ("cut", "was cut off"),
        ("gone", "answered 404 Not Found"),
        ("silent", "did not answer in time"),
        (None, "no network"),
    ],
)
def test_a_failed_download_leaves_nothing_and_names_its_cause(archive, cache, path, cause, monkeypatch):
    monkeypatch.setattr("fsel.corpus.catalogue.downloads.RETRIES", 0)
    if path == "silent":
        monkeypatch.setattr("fsel.corpus.catalogue.downloads.TIMEOUT_SECONDS", 0.1)
    nowhere = replace(archive, urls=(f"http://127.0.0.1:{free_port()}/",))
    with pytest.raises(fsel.InputError, match=rf"demo\.txt.*{cause}.*put it in") as error:
        download(at(archive, path, sha256="0" * 64) if path else nowhere)
    assert str(cache) in str(error.value)
    assert list(cache.iterdir()) == []


def test_fsel_data_comes_first(entry, cache):
    entry(documents=2)
    (cache.parent / "data").mkdir()
    (cache.parent / "data" / "demo.txt").write_text("x one\ny two\n")
    assert fsel.load("demo").texts == ["one", "two"]
    assert not cache.exists()


def test_a_download_with_the_wrong_documents_is_not_kept(entry, cache):
    entry(documents=7)
    with pytest.raises(fsel.InputError, match="100,000 of the 7 documents"):
        fsel.load("demo")
    assert list(cache.iterdir()) == []


def test_after_fetch_neither_network_nor_archive_is_needed(entry, cache):
    entry()
    assert main(["fetch", "demo"]) == 0
    (cache / "demo.txt").unlink()
    entry(urls=(f"http://127.0.0.1:{free_port()}/",))
    assert fsel.load("demo").classes == {"a": 50_000, "b": 50_000}


def test_a_prepared_corpus_with_any_bit_flipped_is_passed_over(cache):
    corpus = Corpus("demo", ["linalg", "stats"], ["solve a system", "test a mean"])
    save_prepared(corpus)
    assert read_prepared("demo").digest == corpus.digest
    whole = prepared_path("demo").read_bytes()
    for place in range(len(whole)):
        damaged = bytearray(whole)
        damaged[place] ^= 1 << place % 8
        prepared_path("demo").write_bytes(damaged)
        assert read_prepared("demo") is None


@pytest.mark.slow
def test_scipy_docs_has_one_digest_in_every_process(cache):
    command = [sys.executable, "-c", "import fsel; print(fsel.load('scipy-docs').digest)"]
    digests = {subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "123"}
    assert len(digests) == 1


def test_scipy_docs():
    corpus = fsel.load("scipy-docs")
    assert len(corpus.classes) == 11
    assert 1000 < len(corpus.texts) < 1500
    assert not any("\nExamples\n---" in text or "\nSee Also\n---" in text for text in corpus.texts)


@pytest.mark.parametrize(
    ("name", "documents", "classes", "known"),
    [
        ("webkb", 4199, 4, {"student": 1641, "faculty": 1124, "course": 930, "project": 504}),
        ("reuters10", 9980, 10, {"earn": 3964, "acq": 2369, "money-fx": 717, "corn": 237}),
        ("reuters-single", 8201, 8, {}),
        ("20ng", 19997, 20, {}),
        ("20ng-bydate", 18846, 20, {}),
        ("imdb", 50000, 2, {"pos": 25000}),
    ],
)
def test_benchmarks(benchmark_corpus, name, documents, classes, known):
    corpus = benchmark_corpus(name)
    assert (len(corpus.texts), len(corpus.classes)) == (documents, classes)
    assert known.items() <= corpus.classes.items()
