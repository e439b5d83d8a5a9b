"""Jupyter notebooks: lessons as downloads, notebooks as pages, and the wheel that both need."""
