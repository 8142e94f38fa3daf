"""`fsel` with no command: the dashboard."""

import argparse
import os
import socket
import sys
from pathlib import Path

from fsel.errors import InputError, check_count
from fsel.plugins import PLUGIN_VARIABLE
from fsel.storage.location import OFF, WORKSPACE_VARIABLE, is_loopback
from fsel.study import CORPUS_VARIABLE


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--corpus", metavar="NAME_OR_PATH", help="the corpus to start with")
    parser.add_argument("--port", type=int, help="default: 8501, or the next free one")
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves the whole network, with no login")
    parser.add_argument("--no-browser", action="store_true", help="don't open a browser")
    keeping = parser.add_mutually_exclusive_group()
    about = "where uploads, settings and runs are kept (default: in your system's data folder)"
    keeping.add_argument("--workspace", metavar="FOLDER", help=about)
    keeping.add_argument("--no-workspace", action="store_true", help="keep nothing")


def app_script() -> Path:
    """Find ``app.py``: inside the package when it was installed from a wheel, else in the checkout."""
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
    if arguments.plugin:
        paths = (Path(name).expanduser().resolve() for name in arguments.plugin)
        os.environ[PLUGIN_VARIABLE] = os.pathsep.join(map(str, paths))
    _choose_workspace(arguments)
    if arguments.host in ("0.0.0.0", "::"):
        print(
            "Serving the whole network, with no login, and keeping nothing. "
            f"Visitors use this machine's name ({socket.gethostname()}) "
            "or its IP address in place of localhost.",
            file=sys.stderr,
        )
    from streamlit.web.cli import main

    flags = streamlit_flags(arguments.host, arguments.port, arguments.no_browser)
    main(["run", str(app_script()), *flags], prog_name="streamlit")


def _choose_workspace(arguments: argparse.Namespace) -> None:
    if arguments.no_workspace:
        os.environ[WORKSPACE_VARIABLE] = OFF
    if arguments.workspace is None:
        return
    if not is_loopback(arguments.host):
        raise InputError(
            f"Others can reach a server on {arguments.host}, so it keeps nothing. Leave out --workspace or --host."
        )
    folder = Path(os.path.expanduser(arguments.workspace)).resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"Can't use {folder} as the workspace: {error.strerror}. Choose another folder."
        ) from error
    os.environ[WORKSPACE_VARIABLE] = str(folder)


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
