import pytest

from whichclass_site.course import Course


@pytest.fixture(scope="session")
def project(root):
    return Course(root)
