import subprocess
import sys

from fsel.cli.serve import app_script
from fsel.corpus.limits import MAX_FILE_BYTES


def test_streamlit_still_knows_and_applies_our_settings():
    """`runner.postScriptGC` is a hidden option, which a new Streamlit could drop without a word."""
    names = ["runner.postScriptGC", "browser.gatherUsageStats", "server.address", "server.maxUploadSize"]
    code = f"from streamlit import config; print([config.get_option(name) for name in {names}])"
    run = subprocess.run(
        [sys.executable, "-c", code], cwd=app_script().parent, capture_output=True, text=True
    )
    assert (run.stdout, run.stderr) == (f"[False, False, '127.0.0.1', {MAX_FILE_BYTES // 10**6}]\n", "")
