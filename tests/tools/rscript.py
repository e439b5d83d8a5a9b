"""Finds an R with the course's packages, or installs one from conda-forge."""

import os
import shutil
import subprocess

import pytest

from whichclass_site.cache import cache_root

PACKAGES = ["caret", "klaR", "pROC", "e1071"]
NAMES = ", ".join(PACKAGES)


def has_packages(rscript):
    check = "; ".join(f"loadNamespace('{name}')" for name in PACKAGES)
    return bool(shutil.which(rscript)) and (
        subprocess.run([rscript, "-e", check], capture_output=True).returncode == 0
    )


def find_or_install():
    if named := os.environ.get("WHICHCLASS_RSCRIPT"):
        if not has_packages(named):
            pytest.fail(
                f"WHICHCLASS_RSCRIPT={named} is not an Rscript with {NAMES}.", pytrace=False
            )
        return named

    folder = cache_root() / "r"
    installed = str(folder / "bin/Rscript")
    if found := next(filter(has_packages, ["Rscript", installed]), None):
        return found

    conda = next(filter(shutil.which, ["micromamba", "mamba", "conda"]), None)
    if conda is None:
        pytest.fail(f"Install R with {NAMES}, or micromamba to fetch them.", pytrace=False)
    # An environment cannot be renamed into place, so clear away an interrupted install.
    shutil.rmtree(folder, ignore_errors=True)
    create = [conda, "create", "--yes", "--prefix", folder, "--override-channels"]
    subprocess.run([*create, "--channel", "conda-forge", *(f"r-{p.lower()}" for p in PACKAGES)])
    if not has_packages(installed):
        pytest.fail(f"{conda} could not install R from conda-forge.", pytrace=False)
    return installed
