"""The pages, scripts and styles. They hold nothing of any game, so they need no key."""

import zlib
from functools import cache
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

from reader.web.messages import Rejection

STATIC = Path(__file__).with_name("static")
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
_PAGE_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "referrer-policy": "same-origin",
}


def takes_gzip(request: Request) -> bool:
    return "gzip" in request.headers.get("accept-encoding", "")


def gzipped(body: bytes, level: int = 9) -> bytes:
    return zlib.compress(body, level, 16 + zlib.MAX_WBITS)


def asset(request: Request, name: str) -> Response:
    if name not in _names():
        raise Rejection(404, "not-found", "There is no such page.")
    packed, tag = _packed(name)
    headers = {"etag": tag, "cache-control": "no-cache", "vary": "accept-encoding"}
    if request.headers.get("if-none-match") == tag:
        return Response(status_code=304, headers=headers)
    suffix = Path(name).suffix
    headers["x-content-type-options"] = "nosniff"
    if suffix == ".html":
        headers |= _PAGE_HEADERS
    if not takes_gzip(request):
        return Response((STATIC / name).read_bytes(), 200, headers, _TYPES[suffix])
    return Response(packed, 200, headers | {"content-encoding": "gzip"}, _TYPES[suffix])


@cache
def _names() -> frozenset[str]:
    """A request only ever picks from this list, so no path leads out of the folder."""
    files = (path for path in STATIC.rglob("*") if path.suffix in _TYPES)
    return frozenset(path.relative_to(STATIC).as_posix() for path in files)


@cache
def _packed(name: str) -> tuple[bytes, str]:
    body = (STATIC / name).read_bytes()
    return gzipped(body), f'W/"{zlib.crc32(body):08x}"'
