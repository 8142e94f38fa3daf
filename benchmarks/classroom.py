"""Thirty visitors on loopback, each changing the FEF in Explore every few seconds: alone, then beside two comparisons.

They speak Streamlit's own protocol, since thirty browsers would measure the browsers. It ends by itself.
"""

import asyncio
import random
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import psutil
import websockets
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

import fsel
from benchmarks.serving import chromium, serve, settle

VISITORS, PHASE_SECONDS, UPLOADS = 30, 40, 30
HEAVY = "corpus=20ng-bydate&classifiers=knn,lr,svm&fefs=bns,cdm,chi,ig,mor,gini&seed="


class Visitor:
    def __init__(self, socket: Any, page: str, query: str) -> None:
        self.socket, self.page, self.query = socket, page, query
        self.widgets: dict[str, Any] = {}
        self.shown: Counter[str] = Counter()

    async def run(self, label: str = "", **value: Any) -> float:
        """Rerun the page, with one widget changed. Returns the seconds until its script has finished."""
        message, start = BackMsg(), time.perf_counter()
        message.rerun_script.page_name, message.rerun_script.query_string = self.page, self.query
        if label:
            message.rerun_script.widget_states.widgets.add(id=self.widgets[label].id, **value)
        await self.socket.send(message.SerializeToString())
        while True:
            reply = ForwardMsg.FromString(await asyncio.wait_for(self.socket.recv(), 120))
            if kind := reply.delta.new_element.WhichOneof("type"):
                element = getattr(reply.delta.new_element, kind)
                self.shown[
                    "error"
                    if kind == "exception" or (kind == "alert" and element.format == element.ERROR)
                    else kind
                ] += 1
                self.widgets[getattr(element, "label", "")] = element
            if (
                reply.WhichOneof("type") == "script_finished"
                and reply.script_finished == reply.FINISHED_SUCCESSFULLY
            ):
                return time.perf_counter() - start


async def arrive(url: str, page: str, query: str = "") -> Visitor:
    socket = await websockets.connect(
        f"ws{url[4:]}/_stcore/stream", subprotocols=["streamlit"], max_size=None, proxy=None
    )
    visitor = Visitor(socket, page, query)
    await visitor.run()
    return visitor


async def click_away(visitor: Visitor, seed: int) -> list[float]:
    rng, end, times = random.Random(seed), time.monotonic() + PHASE_SECONDS, []
    while time.monotonic() < end:
        await asyncio.sleep(rng.uniform(0.5, 3.5))
        times.append(
            await visitor.run(
                "Scores (FEF)", string_value=rng.choice(visitor.widgets["Scores (FEF)"].options)
            )
        )
    return times


async def classroom(url: str, server: psutil.Process) -> None:
    visitors = [await arrive(url, "explore") for _ in range(VISITORS)]
    analysts = [await arrive(url, "compare", f"{HEAVY}{seed}") for seed in (1, 2)]

    async def phase(name: str) -> float:
        times = 1000 * np.concatenate(
            await asyncio.gather(*(click_away(v, i) for i, v in enumerate(visitors)))
        )
        errors = sum(visitor.shown["error"] for visitor in visitors + analysts)
        median, slow = np.percentile(times, [50, 95])
        print(
            f"| {name} | {len(times)} | {median:.0f} ms | {slow:.0f} ms | {errors} | "
            f"{server.memory_info().rss / 1e6:.0f} MB |",
            flush=True,
        )
        return slow

    await phase("Warming up")
    alone = await phase("No comparison")
    for analyst in analysts:
        await analyst.run("Run the comparison", trigger_value=True)
    busy = await phase("Two comparisons running")
    await phase("The same, later")
    for analyst in analysts:
        analyst.shown.clear()
        await analyst.run()
    print(
        f"95th percentile: {busy / alone:.2f}×. Both comparisons ran throughout: "
        f"{all(a.shown['progress'] for a in analysts)}."
    )
    for analyst in analysts:
        await analyst.run("Cancel", trigger_value=True)


def uploads(url: str, server: psutil.Process) -> None:
    corpus = fsel.load("reuters-single")
    rows = "".join(
        f"{label}\t{' '.join(text.split())}\n"
        for label, text in zip(corpus.labels, corpus.texts or (), strict=True)
    )
    with chromium() as browser, TemporaryDirectory() as folder:
        page, memory = browser.new_page(), []
        settle(page, lambda: page.goto(f"{url}/corpus"))
        for i in range(UPLOADS):
            (path := Path(folder) / f"news-{i}.tsv").write_text(rows, encoding="utf-8")
            page.wait_for_function("document.querySelectorAll('input[type=file]').length === 1")
            page.locator("input[type=file]").set_input_files(path)
            page.get_by_text(f"{path.name} has").wait_for()
            page.get_by_text("Documents of class").wait_for()
            memory.append(f"{server.memory_info().rss / 1e6:.0f}")
    print(f"MB after every fifth of {UPLOADS} uploads of {len(rows) / 1e6:.0f} MB: {', '.join(memory[4::5])}")


if __name__ == "__main__":
    with serve() as (address, process):
        asyncio.run(classroom(address, psutil.Process(process.pid)))
        uploads(address, psutil.Process(process.pid))
