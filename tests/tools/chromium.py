"""Finds a Chromium for the tests. Run as a script, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
INSTALLERS = [
    [["apt-get", "update"], ["apt-get", "install", "-y", "chromium"]],
    [["dnf", "install", "-y", "chromium"]],
    [["pacman", "-S", "--noconfirm", "chromium"]],
]


def find(playwright):
    if chosen := os.environ.get("WHICHCLASS_CHROMIUM"):
        return shutil.which(chosen) or sys.exit(f"WHICHCLASS_CHROMIUM: no program at {chosen}")
    downloaded = playwright.chromium.executable_path
    on_path = next(filter(None, map(shutil.which, NAMES)), None)
    return on_path or (downloaded if Path(downloaded).exists() else None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find(playwright), args=QUIET)


def install(playwright):
    print("No Chromium found: asking Playwright for one.", flush=True)
    download = [sys.executable, "-m", "playwright", "install", "--with-deps", "chromium"]
    if subprocess.run(download).returncode == 0:
        return
    print("That failed: asking the system's package manager.", flush=True)
    for commands in INSTALLERS:
        if shutil.which(commands[0][0]):
            for command in commands:
                subprocess.run(command if os.geteuid() == 0 else ["sudo", *command])
    if not find(playwright):
        sys.exit("Could not install Chromium. Install it, or set WHICHCLASS_CHROMIUM to its path.")


if __name__ == "__main__":
    with sync_playwright() as playwright:
        if not find(playwright):
            install(playwright)
