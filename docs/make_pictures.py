"""Makes the docs' pictures. From the repository's root: python -m docs.make_pictures"""

from io import BytesIO
from pathlib import Path

from PIL import Image

from benchmarks.serving import PROJECTOR, chromium, serve, settle
from fsel.report.papers.residual import over_corpora
from fsel.study.papers.studies import recorded

FOLDER = Path(__file__).parent


def main() -> None:
    with serve() as (url, _), chromium() as browser:
        page = browser.new_page(viewport={"width": 1024, "height": 576}, reduced_motion="reduce")
        page.goto(f"{url}/?present=1&chapter=vr")
        page.locator(".say").wait_for()
        page.wait_for_timeout(1000)
        frames, milliseconds = [], []
        while "chapter=classify" not in page.url:
            frames.append(Image.open(BytesIO(page.screenshot())).convert("RGB").quantize(64))
            milliseconds.append(3500 if page.locator("tr.empty").count() else 1300)
            page.keyboard.press("PageDown")
        frames[0].save(
            FOLDER / "lesson.gif", save_all=True, append_images=frames[1:], duration=milliseconds, loop=0
        )

        page = browser.new_page(viewport=PROJECTOR)
        settle(page, lambda: page.goto(f"{url}/explore?corpus=20ng-bydate&fef=chi"))
        page.locator(".tile").first.wait_for()
        page.wait_for_timeout(1500)
        page.screenshot(path=FOLDER / "pick-map.png")

        page = browser.new_page(viewport=PROJECTOR)
        page.set_content(over_corpora(recorded("residual")).to_svg())
        page.locator("svg").screenshot(path=FOLDER / "ranks.png")


if __name__ == "__main__":
    main()
