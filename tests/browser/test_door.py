"""A server on loopback shows its machine's files to its owner, and to no other page, host or account."""

import http.client
import re
import stat
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from benchmarks.serving import KEY, serve
from tests.messages import support_messages

# Streamlit's look-ups of this machine's addresses would go outside. Here they leave a file instead.
SERVER = """
import pathlib, sys
from streamlit import net_util
from fsel.cli import main

net_util.get_internal_ip = net_util.get_external_ip = lambda: pathlib.Path("looked-outside").touch()
main(sys.argv[1:])
"""
COMMAND = [sys.executable, "-c", SERVER, "--corpus", "private.csv", "--workspace", "kept"]
WEBSOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    support_messages().to_csv((folder := tmp_path_factory.mktemp("door")) / "private.csv", index=False)
    return folder


@pytest.fixture(scope="module")
def url(browser, folder):
    with serve([*COMMAND, "--no-browser", "--port"], cwd=folder) as (address, _):
        yield address


def answer(url, path, **headers):
    connection = http.client.HTTPConnection(url.removeprefix("http://"), timeout=60)
    connection.request("GET", path, headers=(WEBSOCKET if path.endswith("stream") else {}) | headers)
    response = connection.getresponse()
    connection.close()
    return response


@pytest.mark.parametrize(("path", "welcome"), [("/", 200), ("/_stcore/stream", 101)])
def test_a_foreign_host_or_page_is_refused_with_no_outside_request(url, folder, path, welcome):
    assert answer(url, path, Origin=url).status == welcome
    for headers in (
        {"Host": "rebound.example", "Origin": "http://rebound.example"},
        {"Host": "localhost.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "null"},
    ):
        assert answer(url, path, Cookie=f"fsel-key={KEY}", **headers).status == 403, headers
    assert not (folder / "looked-outside").exists()


def test_no_other_page_may_frame_it(url):
    assert "frame-ancestors 'self'" in answer(url, "/").headers.get_all("Content-Security-Policy")


@pytest.mark.parametrize("query", ["", "?key=wrong", "?corpus=local"])
def test_a_guest_gets_the_dashboard_without_the_file_or_the_workspace(url, visitor, query):
    page = visitor(f"{url}/corpus{query}")
    expect(page.get_by_text("scipy-docs has")).to_be_visible()
    expect(page.get_by_text("If you started fsel, open the address that it printed.")).to_be_visible()
    assert not re.search("private.csv|Saved work", page.locator("body").inner_text())


def test_the_printed_key_leaves_the_address_and_lasts_over_a_restart(visitor, folder):
    own = {"FSEL_KEY": "", "XDG_STATE_HOME": str(folder / "state")}
    options = {"cwd": folder, "env": own, "stdout": subprocess.PIPE, "text": True}
    with serve([*COMMAND, "--no-browser", "--port"], **options) as (url, server):
        key = re.search(r"http://\S+\?key=(\w+)", server.stdout.readline())[1]
        page = visitor(f"{url}/corpus?fef=ig&key={key}")
        expect(page.get_by_text("private.csv has 300")).to_be_visible()
        assert ("fef=ig" in page.url, "key" in page.url) == (True, False)
        assert key not in page.evaluate("document.cookie")
        page.goto("about:blank")
    assert stat.S_IMODE((folder / "state" / "fsel" / "key").stat().st_mode) == 0o600
    with serve([*COMMAND, "--no-browser", "--port"], **options) as (url, _):
        page.goto(f"{url}/corpus")
        expect(page.get_by_role("button", name="Saved work")).to_be_visible()
        page.close()


def test_the_browser_is_started_with_a_key_that_works_once(browser, folder):
    """Its command line can be read by other accounts."""
    own = {"BROWSER": "echo opened %s", "STREAMLIT_SERVER_HEADLESS": "false"}
    with serve([*COMMAND, "--port"], cwd=folder, env=own, stdout=subprocess.PIPE, text=True) as (url, server):
        ticket = next(line for line in server.stdout if line.startswith("opened")).partition("?")[2].strip()
        first, second = (answer(url, f"/?{ticket}").getheader("Set-Cookie", "") for _ in range(2))
        assert (KEY in ticket, KEY in first, second) == (False, True, "")
