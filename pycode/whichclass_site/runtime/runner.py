"""Runs a page's jobs in a fresh Pyodide under Node: the same one that students get."""

import json
import subprocess
from pathlib import Path

from whichclass_site.authoring.page import Job, Result
from whichclass_site.cache import cache_root, cached, digest, digest_files
from whichclass_site.errors import JobFailed
from whichclass_site.runtime.runtime import Runtime
from whichclass_site.web import Bundle, node, readable

SECONDS_PER_PAGE = 300


class Runner:
    def __init__(self, bundle: Bundle, runtime: Runtime) -> None:
        self.script = bundle.tools / "run.mjs"
        self.key = digest(runtime.manifest.name, digest_files([self.script]))
        self.setting = {
            "pyodide": str(bundle.pyodide),
            "manifest": str(runtime.manifest),
            "files": {name: str(path) for name, path in runtime.files.items()},
        }

    def has_results(self, jobs: list[Job]) -> bool:
        return (cache_root() / self._cache_name(jobs)).exists()

    def _cache_name(self, jobs: list[Job]) -> str:
        return f"results/{digest(self.key, json.dumps(jobs))}.json"

    def run(self, jobs: list[Job]) -> list[Result]:
        """One result for each job, from the cache if the page's code is unchanged."""
        order = _running_order(jobs)
        ordered = [jobs[index] for index in order]

        def execute(out: Path) -> None:
            try:
                out.write_text(json.dumps(self.execute(ordered)))
            except JobFailed as failure:
                raise JobFailed(order[failure.index], 0, str(failure)) from None

        file = cached(self._cache_name(jobs), execute)
        results: dict[int, Result] = dict(zip(order, json.loads(file.read_text()), strict=True))
        for index, result in results.items():
            error = isinstance(result["value"], dict) and result["value"].get("error")
            if error:
                raise JobFailed(index, error.get("line") or 0, error["message"])
        return [results[index] for index in range(len(jobs))]

    def execute(
        self,
        jobs: list[Job],
        mounts: dict[str, str] | None = None,
        seconds: int = SECONDS_PER_PAGE,
        restored: bool = False,
    ) -> list[Result]:
        """Run jobs in order. `mounts` makes folders of this machine visible to them.

        With `restored`, Python starts from a snapshot, as it does on a student's return visit.
        """
        options = {"jobs": jobs, "mounts": mounts or {}, "restored": restored}
        request = json.dumps(self.setting | options).encode()
        try:
            done = subprocess.run(
                [node(), self.script], input=request, capture_output=True, timeout=seconds
            )
        except subprocess.TimeoutExpired as late:
            finished = len((late.stdout or b"").splitlines())
            raise JobFailed(finished, 0, f"still running after {seconds} s") from None
        results = [json.loads(line) for line in done.stdout.splitlines()]
        if len(results) < len(jobs):
            raise JobFailed(len(results), 0, f"Python crashed: {readable(done.stderr.decode())}")
        return results


def _running_order(jobs: list[Job]) -> list[int]:
    """The page's cells go first, so that they never lean on a job that the browser skips."""
    is_cell = [job["method"] == "run" and job["args"].get("namespace") == "page" for job in jobs]
    return sorted(range(len(jobs)), key=lambda index: not is_cell[index])
