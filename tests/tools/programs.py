"""Programs that only the slow tests need: taken from PATH, or else from conda-forge."""

import shutil
import subprocess

import pytest

from whichclass_site.cache import cache_root


def program(name, *packages, works=shutil.which):
    folder = cache_root() / "programs" / name
    installed = str(folder / "bin" / name)
    if found := next(filter(works, [name, installed]), None):
        return found

    wanted = f"{name} ({', '.join(packages)})"
    conda = next(filter(shutil.which, ["micromamba", "mamba", "conda"]), None)
    if conda is None:
        pytest.fail(f"Install {wanted}, or micromamba to fetch it.", pytrace=False)
    # An environment cannot be renamed into place, so clear away an interrupted install.
    shutil.rmtree(folder, ignore_errors=True)
    channel = ["--override-channels", "--channel", "conda-forge"]
    subprocess.run([conda, "create", "--yes", "--prefix", folder, *channel, *packages])
    if not works(installed):
        pytest.fail(f"{conda} could not install {wanted} from conda-forge.", pytrace=False)
    return installed
