import re
import subprocess
import sys

from playwright.sync_api import expect

from benchmarks.serving import serve
from fsel.ui.components import static
from tests.messages import support_messages

# A server that gets round to sending its messages only now and then, as a busy one does.
BUSY_SERVER = """
import sys, time
from streamlit.runtime import Runtime
from streamlit.runtime.app_session import AppSession
from fsel.cli import main

flush, last_flush = AppSession.flush_browser_queue, {}

def flush_seldom(session):
    if time.time() - last_flush.get(session.id, 0) < 0.4:
        Runtime.instance()._enqueued_some_message()
        return []
    last_flush[session.id] = time.time()
    return flush(session)

AppSession.flush_browser_queue = flush_seldom
main(["--no-browser", "--port", sys.argv[1]])
"""

# A server whose callbacks are held up after they have begun, as they are when many visitors share it.
SLOW_CALLBACKS = """
import sys, time
from streamlit.runtime.state.session_state import WStates
from fsel.cli import main

call = WStates.call_callback

def call_late(states, widget):
    print("begun", flush=True)
    time.sleep(2)
    call(states, widget)

WStates.call_callback = call_late
main(["--no-browser", "--port", sys.argv[1]])
"""


def test_a_second_action_does_not_lose_the_first(visitor, tmp_path):
    support_messages().to_csv(tmp_path / "mine.csv", index=False)
    with serve([sys.executable, "-c", SLOW_CALLBACKS], stdout=subprocess.PIPE) as (url, server):
        page = visitor(f"{url}/corpus?corpus=toy")
        expect(page.get_by_text("toy has 13 documents")).to_be_visible()
        page.locator("input[type=file]").set_input_files(tmp_path / "mine.csv")
        assert b"begun\n" in server.stdout  # reads on until the callback has begun
        page.get_by_role("link", name="Words", exact=True).click()
        expect(page).to_have_url(re.compile("/words"))
        expect(page.get_by_role("combobox", name="Corpus")).to_have_value("mine.csv (uploaded)")
        page.close()


def test_quick_look_ups_leave_the_map_working(visitor):
    """A word starts work behind the page, and a document needs none, so the polling fragment comes and goes."""
    with serve([sys.executable, "-c", BUSY_SERVER]) as (url, _):
        page = visitor(f"{url}/explore?corpus=toy&fef=s")
        expect(page.locator(".figures")).to_contain_text("ALOFT 90.0%")
        for number in range(1, 10):
            for text, pause in ((f"w{number}", 20 * number), ("3", 350)):
                page.get_by_role("searchbox").fill(text)
                page.keyboard.press("Enter")
                page.wait_for_timeout(pause)
        expect(page.get_by_role("region", name="Details")).to_contain_text("Document 3")
        page.close()


def test_a_component_passes_over_data_that_comes_late(visitor):
    script = f"export const drawn = []; const mount = (host) => drawn.push(host.data); {static('entry.js')}"
    drawn = visitor("about:blank").evaluate(
        """async (script) => {
            const part = await import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
            for (const piece of [[2, "F1 90%"], [1, "F1 …"], [2, "F1 90%"], [3, "F1 80%"]]) {
                part.default({ parentElement: document.body, data: new TextEncoder().encode(JSON.stringify(piece)) });
            }
            return part.drawn;
        }""",
        script,
    )
    assert drawn == ["F1 90%", "F1 90%", "F1 80%"]
