"""Finds an R with the course's packages, or installs one from conda-forge."""

import os
import shutil
import subprocess

import pytest

from tests.tools.programs import program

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

    return program("Rscript", *(f"r-{name.lower()}" for name in PACKAGES), works=has_packages)
