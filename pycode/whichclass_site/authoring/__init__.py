"""The Markdown syntax of lessons, as a plain Python-Markdown extension."""
