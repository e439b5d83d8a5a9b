import hashlib

import pytest

from tests.tools.pages_server import Handler, serve
from whichclass_site.errors import BuildError
from whichclass_site.runtime import wheels
from whichclass_site.runtime.wheels import Wheel, fetch_locked

CONTENT = b"wheel" * 20_000
WHEEL = Wheel("tiny-1.0-py3-none-any.whl", hashlib.sha256(CONTENT).hexdigest())


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    (tmp_path / "mirror").mkdir()
    (tmp_path / "mirror" / WHEEL.file_name).write_bytes(CONTENT)
    monkeypatch.setenv("WHICHCLASS_CACHE", str(tmp_path / "cache"))
    with serve(tmp_path / "mirror") as server:
        monkeypatch.setenv("WHICHCLASS_WHEEL_SOURCE", server.url)
        yield server


def fetch():
    return fetch_locked([WHEEL], "0")[0]


def test_a_wheel_is_downloaded_once_unless_the_cache_is_damaged(mirror):
    assert fetch().read_bytes() == fetch().read_bytes() == CONTENT
    assert len(mirror.sent) == 1
    fetch().write_bytes(b"damaged")
    assert fetch().read_bytes() == CONTENT


def test_a_folder_is_a_source(mirror, monkeypatch):
    monkeypatch.setenv("WHICHCLASS_WHEEL_SOURCE", str(mirror.root))
    assert fetch().read_bytes() == CONTENT
    assert not mirror.sent


def test_other_bytes_are_refused(mirror):
    (mirror.root / WHEEL.file_name).write_bytes(CONTENT + b"!")
    with pytest.raises(BuildError, match=r"Refused tiny-1\.0"):
        fetch()


def test_a_missing_wheel_and_an_unknown_source_get_one_line(mirror, monkeypatch):
    (mirror.root / WHEEL.file_name).unlink()
    with pytest.raises(BuildError, match=r"^Could not fetch tiny.*404.*$"):
        fetch()
    monkeypatch.setenv("WHICHCLASS_WHEEL_SOURCE", "pipy")
    with pytest.raises(BuildError, match="must be cdn, pypi, a folder or a URL"):
        fetch()


def test_an_interrupted_download_leaves_nothing_behind(mirror, monkeypatch, tmp_path):
    def hang_up_halfway(handler, path, body):
        handler.wfile.write(body[: len(body) // 2])
        handler.close_connection = True

    with monkeypatch.context() as patch, pytest.raises(BuildError):
        patch.setattr(Handler, "send_body", hang_up_halfway)
        fetch()
    assert {file.suffix for file in (tmp_path / "cache").rglob("*.*")} <= {".lock"}
    assert fetch().read_bytes() == CONTENT


def test_by_default_the_index_is_tried_when_the_cdn_fails(mirror, monkeypatch):
    monkeypatch.delenv("WHICHCLASS_WHEEL_SOURCE")
    stand_ins = {"cdn": mirror.url + "missing/", "pypi": mirror.url}
    source = wheels._source
    monkeypatch.setattr(wheels, "_source", lambda name, version: source(stand_ins[name], version))
    assert fetch().read_bytes() == CONTENT
