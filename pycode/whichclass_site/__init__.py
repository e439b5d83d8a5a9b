"""Builds the course: authoring syntax, cell execution and the packed Python runtime."""
