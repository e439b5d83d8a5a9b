"""A pack is some of Python's files, laid end to end and compressed as one Zstandard frame."""

import json
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypedDict

import zstandard

from whichclass_site.cache import digest

SMALLEST, QUICKEST = 19, 9  # compression levels
SPARE_PACK_BYTES = 1_500_000  # a rarely used file costs at most about this much, unpacked

Files = Mapping[str, bytes]  # by path below /lib/python3.x


class Pack(TypedDict):
    file: str
    bytes: int
    members: dict[str, int]  # path to size, in order


def write_pack(folder: Path, name: str, files: Files, level: int = SMALLEST) -> Pack:
    # Files of one type compress better side by side.
    paths = sorted(files, key=lambda path: (path.rpartition(".")[2], path))
    compressor = zstandard.ZstdCompressor(level=level, write_checksum=True)
    packed = compressor.compress(b"".join(files[path] for path in paths))
    file = f"{name}-{digest(packed)}.zst"
    (folder / file).write_bytes(packed)
    return Pack(file=file, bytes=len(packed), members={path: len(files[path]) for path in paths})


def write_packs(folder: Path, usual: Mapping[str, Files], spare: Mapping[str, Files]) -> None:
    """Write the packs and `packs.json`. Those that every student downloads are squeezed hardest."""
    folder.mkdir(exist_ok=True)
    with ThreadPoolExecutor(4) as pool:
        packs = {
            name: pool.submit(write_pack, folder, name, files, level)
            for level, group in [(SMALLEST, usual), (QUICKEST, spare)]
            for name, files in group.items()
        }
    listing = {name: pack.result() for name, pack in packs.items()}
    (folder / "packs.json").write_text(json.dumps(listing))


def read_packs(folder: Path) -> dict[str, Pack]:
    return json.loads((folder / "packs.json").read_text())


def in_small_packs(files: Files, prefix: str) -> Iterator[tuple[str, Files]]:
    """Group neighbouring files, since a module that is imported tends to import its siblings."""
    group: dict[str, bytes] = {}
    count = size = 0
    for path in sorted(files):
        if group and size + len(files[path]) > SPARE_PACK_BYTES:
            yield f"{prefix}{count}", group
            group, count, size = {}, count + 1, 0
        group[path] = files[path]
        size += len(files[path])
    if group:
        yield f"{prefix}{count}", group
