"""Runs a cell and reports what happened, alike in the browser, the build and the tests."""
