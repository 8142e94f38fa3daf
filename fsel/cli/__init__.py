"""The `fsel` command. Each subcommand is a module with ``add_arguments`` and ``run``."""

import argparse
import errno
import io
import sys
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor
from importlib import import_module

from fsel.cli import serve
from fsel.errors import InputError
from fsel.version import __version__

COMMANDS = {
    "inspect": "show how a corpus is read, and what may be wrong with it",
    "keywords": "list the words and phrases that mark each class",
    "review": "list the documents whose labels may be wrong, the most doubtful first",
    "select": "list the terms that a selector chooses",
    "compare": "score selectors with the same number of terms, or along a curve",
    "train": "save a model that can label new documents",
    "predict": "label the rows of a file with a saved model",
    "export": "write a saved model as CSV, SQL or HTML, which need no fsel",
    "report": "write a report as one HTML file",
    "ensemble": "cross-validate the class-specific ensemble against its baselines",
    "reproduce": "rerun the papers' tables",
    "fetch": "download and prepare corpora, so that nothing needs the network later",
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a file or a pipe as cp1252. A console that can't show a label is no crash.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    try:
        plugins = _load_plugins(words)  # first, so that the help lists their names
        arguments = _parser(words).parse_args(words)
        arguments.plugin = plugins
        arguments.run(arguments)
        sys.stdout.flush()
    except InputError as error:
        print(f"fsel: {error}", file=sys.stderr)
        return 2
    except BrokenExecutor:
        print("fsel: A process died, most likely from lack of memory. Try --workers 1.", file=sys.stderr)
        return 1
    except MemoryError:
        print("fsel: There is not enough memory. Try fewer documents or fewer terms.", file=sys.stderr)
        return 1
    except BrokenPipeError:
        sys.stdout = io.StringIO()  # the reader, such as `head`, has seen enough
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        sys.stdout = io.StringIO()  # or Python would try it again on the way out
        print(f"fsel: Could not write the output: {error.strerror}.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parser(words: list[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="fsel", description="With no command, open the dashboard.", allow_abbrev=False
    )
    parser.add_argument("--version", action="version", version=f"fsel {__version__}")
    serve.add_arguments(parser)
    _add_plugin(parser)
    parser.set_defaults(run=serve.run)
    commands = parser.add_subparsers(metavar="COMMAND")
    for name, about in COMMANDS.items():
        command = commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        if name in words:  # the others would import NumPy and slow the dashboard's launch
            module = import_module(f"fsel.cli.{name}")
            module.add_arguments(command)
            _add_plugin(command)
            command.set_defaults(run=module.run)
    return parser


def _add_plugin(parser: argparse.ArgumentParser) -> None:
    about = "run this Python file first, which adds your own methods with fsel.register (may be repeated)"
    parser.add_argument("--plugin", action="append", default=[], metavar="FILE.py", help=about)


def _load_plugins(words: list[str]) -> list[str]:
    parser = argparse.ArgumentParser(prog="fsel", add_help=False, allow_abbrev=False)
    _add_plugin(parser)
    files = parser.parse_known_args(words)[0].plugin
    if files:
        from fsel.plugins.loading import load_plugins

        load_plugins(files)
    return files
