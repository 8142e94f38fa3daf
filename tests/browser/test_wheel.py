import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

from benchmarks.serving import serve


def test_the_wheel_runs_outside_the_checkout(visitor, tmp_path):
    """It is installed apart from its dependencies, which come from this environment."""
    site, elsewhere = tmp_path / "site", tmp_path / "elsewhere"
    elsewhere.mkdir()
    subprocess.run(
        [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, Path(__file__).parents[2]],
        check=True,
    )
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "--no-deps", "--target", site, *tmp_path.glob("*.whl")],
        check=True,
    )
    where = {"cwd": elsewhere, "env": {"PYTHONPATH": str(site)}}
    script = subprocess.check_output(
        [sys.executable, "-c", "from fsel.cli.serve import *; print(app_script())"], text=True, **where
    )
    assert Path(script.strip()) == site / "fsel" / "_app" / "app.py"

    with serve([sys.executable, str(site / "bin" / "fsel"), "--no-browser", "--port"], **where) as (url, _):
        page = visitor(f"{url}/papers")  # a deep link on a cold server
        expect(page.locator(".fsel-chart .point").first).to_be_visible()
        page.get_by_role("link", name="Lesson").click()
        expect(page.locator(".say")).to_contain_text("sort these messages")
        expect(page.get_by_role("button", name="Deploy")).to_have_count(0)  # so the settings came along
