"""Where benchmark archives are kept, and how they get there."""

import os
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from fsel import progress
from fsel.errors import InputError

RETRIES = 2  # for each address
TIMEOUT_SECONDS = 15
_CHUNK_BYTES = 1 << 18


@dataclass(frozen=True)
class Archive:
    file: str
    urls: tuple[str, ...]
    sha256: str | None
    megabytes: int


def cache_folder() -> Path:
    return Path(os.environ.get("FSEL_CACHE") or user_cache_path("fsel"))


def find_archive(archive: Archive) -> Path | None:
    """Return an archive's path in ``FSEL_DATA``, which is never written to, or else in the cache, or else None."""
    folders = [Path(folder) for folder in (os.environ.get("FSEL_DATA"), cache_folder()) if folder]
    return next((folder / archive.file for folder in folders if (folder / archive.file).is_file()), None)


def download(archive: Archive) -> Path:
    """Fetch an archive into the cache from the first address that works. Only a whole, checked file is kept."""
    import pooch

    pooch.get_logger().setLevel("ERROR")
    causes = []
    for url in archive.urls:
        cache = pooch.Pooch(
            cache_folder(), "", {archive.file: archive.sha256}, {archive.file: url}, retry_if_failed=RETRIES
        )
        try:
            return Path(cache.fetch(archive.file, downloader=partial(_save, archive.megabytes * 10**6)))
        except (OSError, ValueError) as error:
            causes.append(_cause(error))
    raise InputError(
        f"Could not download {archive.file}: {causes[0]}. Get it from {archive.urls[0]} and put it in "
        f"{cache_folder()}, or in a folder that the FSEL_DATA variable names."
    )


def _cause(error: Exception) -> str:
    from requests import exceptions

    if isinstance(error, exceptions.HTTPError) and error.response is not None:
        return f"the server answered {error.response.status_code} {error.response.reason}".strip()
    causes: dict[type[Exception], str] = {
        exceptions.ChunkedEncodingError: "the download was cut off",
        exceptions.Timeout: "the server did not answer in time",
        exceptions.SSLError: "the server's certificate was refused, or a secure connection failed",
        exceptions.ProxyError: "the proxy can't be reached, or refuses",
        exceptions.ConnectionError: "there is no network, or the server can't be reached",
        exceptions.RequestException: "the server's answer made no sense",
        ValueError: "the download failed its checksum",
    }
    matching_causes = (cause for kind, cause in causes.items() if isinstance(error, kind))
    return next(
        matching_causes, getattr(error, "strerror", None) or str(error)
    )  # the rest are errors of the disk


def _save(expected_bytes: int, url: str, path: str, pooch: Any) -> None:
    """Save the bytes as sent. pooch's own downloader unpacks a .tar.gz that a server labels as gzip-encoded."""
    import requests
    from urllib3.exceptions import HTTPError

    headers = {"Accept-Encoding": "identity"}
    with requests.get(url, headers=headers, stream=True, timeout=TIMEOUT_SECONDS) as response:
        response.raise_for_status()
        total = response.raw.length_remaining or expected_bytes  # a server need not say
        try:
            with open(path, "wb") as file:
                for chunk in response.raw.stream(_CHUNK_BYTES, decode_content=False):
                    file.write(chunk)
                    progress.report(file.tell() / total)
        except HTTPError as error:  # pooch tries again only after an error of requests
            raise requests.exceptions.ChunkedEncodingError(error) from error
