"""Build results kept in the user's cache folder, named by what they were made from."""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path


def cache_root() -> Path:
    return Path(os.environ.get("WHICHCLASS_CACHE") or user_cache_path("whichclass")).absolute()


def digest(*parts: str | bytes) -> str:
    """A short name that changes whenever any part does."""
    summary = hashlib.sha256()
    for part in parts:
        summary.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return summary.hexdigest()[:16]


def digest_files(paths: Iterable[Path]) -> str:
    """A digest of the files' names and contents, the same wherever the project is."""
    return digest(*(digest(path.name, path.read_bytes()) for path in sorted(paths)))


def cached(name: str, make: Callable[[Path], object]) -> Path:
    """Return the cached file or folder `name`, first calling `make(path)` if it is missing.

    It takes its name only when complete, so an interrupted build leaves nothing bad behind.
    """
    final = cache_root() / name
    if final.exists():
        return final
    final.parent.mkdir(parents=True, exist_ok=True)
    draft = final.with_name(f"{final.name}.part")
    with FileLock(f"{final}.lock"):
        if not final.exists():
            try:
                _discard(draft)
                make(draft)
                draft.rename(final)
            finally:
                _discard(draft)
    return final


def _discard(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
