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
    """The archive in ``FSEL_DATA``, which is never written to, or else in the cache."""
    folders = [Path(folder) for folder in (os.environ.get("FSEL_DATA"), cache_folder()) if folder]
    return next((folder / archive.file for folder in folders if (folder / archive.file).is_file()), None)


def download(archive: Archive) -> Path:
    """Fetch into the cache from the first address that works. Only a whole, checked file is kept."""
    import pooch
    from urllib3.exceptions import HTTPError

    pooch.get_logger().setLevel("ERROR")
    cause = "there is no network, or the server did not send it all"
    for url in archive.urls:
        cache = pooch.Pooch(
            cache_folder(), "", {archive.file: archive.sha256}, {archive.file: url}, retry_if_failed=RETRIES
        )
        try:
            return Path(cache.fetch(archive.file, downloader=partial(_save, archive.megabytes * 10**6)))
        except ValueError:
            cause = "the download failed its checksum"
        except (OSError, HTTPError) as error:  # only an error of the disk has a strerror
            cause = getattr(error, "strerror", None) or cause
    raise InputError(
        f"Could not download {archive.file}: {cause}. Get it from {archive.urls[0]} and put it in "
        f"{cache_folder()}, or in a folder that the FSEL_DATA variable names."
    )


def _save(expected_bytes: int, url: str, path: str, pooch: Any) -> None:
    """The bytes as sent. pooch's own downloader unpacks a .tar.gz that a server labels as gzip-encoded."""
    import requests

    with requests.get(url, headers={"Accept-Encoding": "identity"}, stream=True, timeout=15) as response:
        response.raise_for_status()
        total = response.raw.length_remaining or expected_bytes  # a server need not say
        with open(path, "wb") as file:
            for chunk in response.raw.stream(_CHUNK_BYTES, decode_content=False):
                file.write(chunk)
                progress.report(file.tell() / total)
