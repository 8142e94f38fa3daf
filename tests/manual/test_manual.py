"""Follows each page of the manual as a reader would. docs/development.md says how its blocks are read."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from benchmarks.serving import KEY, serve, settle
from fsel.cli import COMMANDS, _parser
from fsel.corpus.catalogue.downloads import find_archive
from fsel.corpus.catalogue.entries import BENCHMARKS

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w*)(?: title="(.+?)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)
FSEL = [sys.executable, "-m", "fsel"]
# A whole study takes up to an hour. These run on their smallest corpus, and the others are only parsed.
SMALLEST_CORPUS = {"aloft": "webkb", "small-model": "scipy-docs"}

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


class Reader:
    def __init__(self, folder, visitor, need):
        self.folder, self.visitor, self.need = folder, visitor, need
        self.environment = {"FSEL_WORKSPACE": str(folder / "workspace")}
        self.python = ""  # a page's snippets build on each other
        self.new_pages = []
        self.printed = ""

    def follow(self, language, title, body):
        if title:
            (self.folder / title).write_text(body, encoding="utf-8")
            self.new_pages += re.findall(r"^pages/(\w+)\.py$", title)
        elif language == "diff":
            self.patch(body)
        elif language == "python":
            self.python += body
        elif language == "sh":
            lines = body.replace("\\\n", "").splitlines()
            self.printed = "".join(self.command(shlex.split(line, comments=True)) for line in lines)
        else:
            assert language == "text"
            for line in body.splitlines():
                assert " ".join(line.split()) in " ".join(self.printed.split())

    def patch(self, diff):
        name, _, hunks = diff.removeprefix("--- ").partition("\n")
        code = (self.folder / name).read_text(encoding="utf-8")
        for hunk in hunks.split("@@\n"):
            lines = hunk.splitlines(keepends=True)
            before = "".join(line[1:] for line in lines if not line.startswith("+"))
            assert code.count(before) == 1
            code = code.replace(before, "".join(line[1:] for line in lines))
        (self.folder / name).write_text(code, encoding="utf-8")

    def command(self, words):
        match words:
            case ["make", target]:  # CI runs these itself, and this test is a part of one
                return self.run("make", "--dry-run", "--directory", ROOT, target)
            case ["pip", "install", "."]:  # tests/browser/test_wheel.py does install it
                options = ["--dry-run", "--no-deps", "--no-index", "--no-build-isolation"]
                return self.run(sys.executable, "-m", "pip", "install", *options, ROOT)
            case ["curl", "-L", "-o", name, address]:
                (archive,) = {entry.archive for entry in BENCHMARKS.values() if address in entry.archive.urls}
                self.need(find_archive(archive), archive.file)
                return str(shutil.copyfile(find_archive(archive), self.folder / name))
            case ["python", "-m", module, *_] if module.startswith("benchmarks."):
                assert find_spec(module)  # it is not run: each takes minutes, and no test is timed
                return ""
            case ["fsel", "reproduce", "--study", study]:
                if study not in SMALLEST_CORPUS:
                    return str(_parser(words[1:]).parse_args(words[1:]))
                words = [*words, "--corpus", SMALLEST_CORPUS[study]]
        assert words[0] == "fsel"
        for name in set(re.findall(r"[\w-]+(?![\w.-])", " ".join(words))) & set(BENCHMARKS):
            self.need(find_archive(BENCHMARKS[name].archive), name)
        if COMMANDS.keys() & set(words[1:2]):
            return self.run(*FSEL, *words[1:])
        return self.dashboard([word.replace("0.0.0.0", "127.0.0.1") for word in words[1:]])

    def run(self, *words, cwd=None):
        environment = os.environ | self.environment
        done = subprocess.run(
            words, cwd=cwd or self.folder, env=environment, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, (words, done.stderr)
        return done.stdout

    def dashboard(self, flags):
        with serve([*FSEL, *flags, "--no-browser", "--port"], cwd=self.folder, env=self.environment) as (
            url,
            _,
        ):
            page = self.visitor(f"{url}/?key={KEY}")
            page.get_by_text("Prepared cases").wait_for()
            assert page.get_by_test_id("stAlert").count() == 0
            for path in self.new_pages:
                settle(page, lambda path=path: page.goto(f"{url}/{path}"))
            shown = page.locator("body").inner_text()
            page.close()
        return shown


@every_page
def test_every_block_runs(page, tmp_path, visitor, need):
    text = page.read_text(encoding="utf-8")
    blocks = BLOCK.findall(text)
    assert 2 * len(blocks) == text.count("```")
    if "```diff" in text:
        for part in ("fsel", "pages", ".streamlit"):
            shutil.copytree(ROOT / part, tmp_path / part)
        shutil.copy(ROOT / "app.py", tmp_path)
    reader = Reader(tmp_path, visitor, need)
    for block in blocks:
        reader.follow(*block)
    reader.run(sys.executable, "-c", reader.python)


def test_every_flag_in_the_prose_exists():
    flags = set(re.findall(r"--[a-z][a-z-]+", _parser([]).format_help()))
    for command in COMMANDS:
        (commands,) = _parser([command])._subparsers._group_actions
        flags |= set(commands.choices[command]._option_string_actions)
    prose = BLOCK.sub("", "".join(page.read_text(encoding="utf-8") for page in PAGES))
    named = set(re.findall(r"(?<=[` \[])--[a-z][a-z-]+", prose))
    assert len(named) > 20
    assert named - flags - {"--help"} == set()


@every_page
def test_every_link_leads_somewhere(page):
    for path, heading in re.findall(
        r"\]\(([^)#]*)#?([^)]*)\)", BLOCK.sub("", page.read_text(encoding="utf-8"))
    ):
        target = page.parent / path if path else page
        assert target.exists(), path
        if heading:
            titles = re.findall(r"^#+ (.+)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]
