"""Makes the docs' pictures by following the guides. From the repository's root: python -m docs.make_pictures"""

import time
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image

import fsel
from benchmarks.serving import PROJECTOR, chromium, serve, settle
from fsel.corpus.catalogue.downloads import download, find_archive
from fsel.corpus.catalogue.entries import BENCHMARKS
from fsel.papers.studies import STUDIES

FOLDER = Path(__file__).parent / "pictures"


def save(name: str, part: Any, **options: Any) -> None:
    time.sleep(1.5)  # for fonts and charts
    (FOLDER / f"{name}.png").write_bytes(part.screenshot(**options))


def click(page: Any, name: str, role: str = "button") -> None:
    page.get_by_role(role, name=name).first.click()
    page.mouse.move(0, 0)


def teachers_pictures(page: Any, url: str) -> None:
    page.goto(url)
    for word in ("card", "twice", "parcel"):
        click(page, word)
    save("question", page)

    page.set_viewport_size({"width": 1024, "height": 576})
    page.goto(f"{url}/?present=1&chapter=vr")
    page.locator(".say").wait_for()
    time.sleep(1)
    frames, milliseconds = [], []
    while "chapter=classify" not in page.url:
        frames.append(Image.open(BytesIO(page.screenshot())).convert("RGB").quantize(64))
        milliseconds.append(3500 if page.locator("tr.empty").count() else 1300)
        page.keyboard.press("PageDown")
    frames[0].save(FOLDER / "toy.gif", save_all=True, append_images=frames[1:], duration=milliseconds, loop=0)


def speakers_pictures(page: Any, url: str) -> None:
    page.goto(f"{url}/?corpus=webkb&present=1&chapter=map&step=3")
    page.get_by_text("as many as ALOFT").wait_for()
    save("talk-map", page)
    click(page, "Verdict")
    page.get_by_text("That gap").wait_for()
    page.get_by_role("progressbar").first.wait_for(state="detached")
    save("talk-verdict", page)


def analysts_pictures(page: Any, url: str) -> None:
    def upload(name: str) -> None:
        archive = BENCHMARKS[name].archive
        page.locator("input[type=file]").first.set_input_files(find_archive(archive) or download(archive))

    page.goto(url)
    click(page, "Analyse my file", "link")
    upload("banking77")
    page.get_by_text("Terms that give the label away").wait_for()
    click(page, "Compare", "link")
    page.get_by_text("The best small model has").wait_for()
    click(page, "Mistakes", "tab")
    click(page, "See the words that tell")
    page.get_by_text("The two share").wait_for()
    save("banking-words", page)

    click(page, "Apply", "link")
    click(page, "Test on", "combobox")
    click(page, "a test file", "option")
    page.get_by_text("Upload labelled documents to test on").wait_for()
    upload("banking77-test")
    page.get_by_text("Repeats flatter the score").wait_for()
    page.get_by_text("Hand it over").wait_for()
    page.get_by_role("textbox", name="Type a text").fill("The ATM kept my card and I need it back")
    click(page, "Label it")
    page.locator("mark", has_text="ATM").wait_for()
    save("banking-apply", page)

    click(page, "Write the report")
    with page.expect_download() as report, TemporaryDirectory() as folder:
        click(page, "Report (HTML)")
        report.value.save_as(Path(folder) / "report.html")
        page.goto((Path(folder) / "report.html").as_uri())
        save("banking-report", page)


def other_pictures(page: Any, url: str) -> None:
    settle(page, lambda: page.goto(f"{url}/explore?corpus=20ng-bydate&selector=aloft-class&fef=chi"))
    save("pick-map", page.locator(".main", has=page.locator(".rows")))
    page.set_content(_ranked_selectors().to_svg())
    save("ranks", page.locator("svg"))


def _ranked_selectors() -> Any:
    matrices = {name: fsel.vectorize(fsel.load(name)) for name in STUDIES["small-model"].corpora}
    return fsel.compare(matrices, ["aloft", "vr", "class-specific", "mrmr", "cmim"], folds=3)


def main() -> None:
    with serve() as (url, _), chromium() as browser:
        for make in (teachers_pictures, speakers_pictures, analysts_pictures, other_pictures):
            page = browser.new_page(viewport=PROJECTOR, reduced_motion="reduce")
            page.set_default_timeout(120_000)
            make(page, url)
            page.close()


if __name__ == "__main__":
    main()
