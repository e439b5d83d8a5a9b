"""Programs that only the slow tests need: taken from PATH, or else from conda-forge."""

import shutil
import subprocess

from whichclass_site.cache import cache_root


def program(name, *packages):
    if on_path := shutil.which(name):
        return on_path
    prefix = cache_root() / "programs" / name
    if not (prefix / "bin" / name).exists():
        conda = next(filter(None, map(shutil.which, ["micromamba", "mamba", "conda"])), None)
        assert conda, f"Put {name} on PATH, or install micromamba so that the test can fetch it."
        channel = ["--override-channels", "-c", "conda-forge"]
        subprocess.run([conda, "create", "-y", "-q", "-p", prefix, *channel, *packages], check=True)
    return str(prefix / "bin" / name)
