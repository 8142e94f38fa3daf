"""Where benchmark archives are kept, and how they get there."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from fsel.errors import InputError

Progress = Callable[[int, int], None]  # bytes so far, and bytes in all (0 if the server doesn't say)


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


def download(archive: Archive, progress: Progress | None = None) -> Path:
    """Fetch into the cache from the first address that works. Only a whole, checked file is kept."""
    import pooch

    pooch.get_logger().setLevel("ERROR")
    cause = ""
    for url in archive.urls:
        downloader = pooch.HTTPDownloader(progressbar=_Bar(progress), chunk_size=1 << 18, timeout=15)
        try:
            return Path(
                pooch.retrieve(url, archive.sha256, archive.file, cache_folder(), downloader=downloader)
            )
        except ValueError:
            cause = "the download failed its checksum"
        except OSError as error:  # errors of requests are OSErrors without a strerror
            cause = error.strerror or "there is no network, or the server did not send it all"
    raise InputError(
        f"Could not download {archive.file}: {cause}. Get it from {archive.urls[0]} and put it in "
        f"{cache_folder()}, or in a folder that the FSEL_DATA variable names."
    )


class _Bar:
    """The part of tqdm's interface that pooch calls."""

    def __init__(self, progress: Progress | None) -> None:
        self.progress, self.done, self.total = progress, 0, 0

    def update(self, size: int) -> None:
        self.done += size
        if self.progress:
            self.progress(min(self.done, self.total or self.done), self.total)

    def reset(self) -> None:
        self.done = 0

    def close(self) -> None:
        """Nothing is held open."""
