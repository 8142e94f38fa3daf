"""`fsel` with no command: the dashboard."""

import argparse
import os
import socket
import sys
from pathlib import Path

from fsel.errors import InputError, check_count
from fsel.study import CORPUS_VARIABLE


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--corpus", metavar="NAME_OR_PATH", help="the corpus to start with")
    parser.add_argument("--port", type=int, help="default: 8501, or the next free one")
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves the whole network, with no login")
    parser.add_argument("--no-browser", action="store_true", help="don't open a browser")


def app_script() -> Path:
    """``app.py``: inside the package when it was installed from a wheel, else in the checkout."""
    package = Path(__file__).resolve().parents[1]
    return next(path for path in (package / "_app" / "app.py", package.parent / "app.py") if path.is_file())


def streamlit_flags(host: str, port: int | None, no_browser: bool) -> list[str]:
    # Without a browser address, Streamlit asks an outside host for the machine's public one.
    shown = "localhost" if host in ("0.0.0.0", "::") else host
    flags = [f"--server.address={host}", f"--browser.serverAddress={shown}"]
    if port is not None:
        flags.append(f"--server.port={port}")
    if no_browser:
        flags.append("--server.headless=true")
    return flags


def run(arguments: argparse.Namespace) -> None:
    _check_address(arguments.host, arguments.port)
    if arguments.corpus:
        os.environ[CORPUS_VARIABLE] = _checked_corpus(arguments.corpus)
    if arguments.host in ("0.0.0.0", "::"):
        print(
            "Serving the whole network, with no login. "
            f"Visitors use this machine's name ({socket.gethostname()}) "
            "or its IP address in place of localhost.",
            file=sys.stderr,
        )
    from streamlit.web.cli import main

    flags = streamlit_flags(arguments.host, arguments.port, arguments.no_browser)
    main(["run", str(app_script()), *flags], prog_name="streamlit")


def _checked_corpus(source: str) -> str:
    from fsel.corpus.catalogue.entries import CATALOGUE
    from fsel.corpus.loading import not_found

    if source in CATALOGUE:
        return source
    path = Path(os.path.expanduser(source))
    if not path.exists():
        raise not_found(source)
    return str(path.resolve())


def _check_address(host: str, port: int | None) -> None:
    number = 0 if port is None else check_count("--port", port, 1, 65535)
    try:
        socket.create_server(
            (host, number), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        ).close()
    except OSError as error:
        place = host if port is None else f"{host}, port {port}"
        raise InputError(
            f"Can't serve on {place}: {str(error.strerror).split(' (')[0]}. Choose another --port or --host."
        ) from error
