"""Writes the service worker, with the list of every file that the site needs offline."""

import hashlib
import json
import re
from pathlib import Path
from urllib.parse import quote

from whichclass_site.cache import digest

NAMED_BY_CONTENT = re.compile(r"assets/(course|python)/.*|assets/.*\.[0-9a-f]{8}\.min\.(js|css)")
NOT_NEEDED = re.compile(
    r".*\.(map|gz|inv|whl)|(.*/)?\..*|404\.html|CNAME|assets/javascripts/lunr/.*"
)


def write_service_worker(site: Path, script: Path) -> None:
    files = []
    for file in sorted(path for path in site.rglob("*") if path.is_file()):
        path = file.relative_to(site).as_posix()
        if NOT_NEEDED.fullmatch(path):
            continue
        named = NAMED_BY_CONTENT.fullmatch(path)
        revision = "" if named else hashlib.sha256(file.read_bytes()).hexdigest()[:12]
        files.append([quote(path.removesuffix("index.html")), file.stat().st_size, revision])
    listing = json.dumps({"build": digest(repr(files)), "files": files}, separators=(",", ":"))
    (site / "service-worker.js").write_bytes(
        f"const SITE={listing};".encode() + script.read_bytes()
    )
