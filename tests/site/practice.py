"""Renders practice blocks with the real kernel, run by this Python for speed."""

import json

from markdown import Markdown

from tests.tools.sites import ROOT
from whichclass_kernel.kernel import Kernel
from whichclass_site.authoring.extension import LessonExtension
from whichclass_site.authoring.page import Page
from whichclass_site.course import Course


class HostCourse(Course):
    def run(self, jobs):
        results = []
        kernel = Kernel(lambda kind, content: outputs.append({"kind": kind, "content": content}))
        for job in jobs:
            outputs = []
            value = json.loads(kernel.handle(json.dumps(job)))
            results.append({"value": value, "outputs": outputs, "packs": []})
        return results


def render(source):
    """The HTML, and the page with its items."""
    page = Page(HostCourse(ROOT))
    return Markdown(extensions=[LessonExtension(page)]).convert(source), page
