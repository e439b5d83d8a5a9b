"""Fetches, checks and packs the Python that runs in the browser, and runs cells in it."""
