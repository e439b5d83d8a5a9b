"""Failures that a maintainer can fix. They are shown as a message, without a traceback."""


class BuildError(Exception):
    """The build cannot go on, for the reason given."""


class AuthoringError(BuildError):
    """A mistake at a known place in a lesson."""

    def __init__(self, path: str, line: int, problem: str) -> None:
        super().__init__(f"{path}:{line}: {problem}")


class JobFailed(BuildError):
    """The page's job number `index` failed, at `line` of its code (0 when unknown)."""

    def __init__(self, index: int, line: int, problem: str) -> None:
        super().__init__(problem)
        self.index, self.line = index, line
