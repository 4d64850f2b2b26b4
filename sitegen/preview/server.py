"""Serving the preview over HTTP, on this machine only."""

import errno
import json
import mimetypes
import re
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from unicodedata import normalize
from urllib.parse import quote, unquote

from sitegen.diagnostics import InputError
from sitegen.preview.state import Preview, Snapshot

ADDRESS = "127.0.0.1"
PORTS_TRIED = 20
HEARTBEAT_SECONDS = 1  # which also moves the clock of a computation
OWN = "/__sitegen/"
OWN_FILES = {f"{OWN}{name}": name for name in ("reload.js", "notices.js", "notices.css")}

_BLANK_PAGE = (
    b'<!doctype html><html lang="en"><meta charset="utf-8"><title>sitegen</title><body></body></html>'
)
_DOCTYPE = re.compile(rb"\s*<!doctype[^<>]*>", re.IGNORECASE)
# Python's own table, not the machine's: Windows can map .js to text/plain, which browsers refuse to run.
_TYPES = mimetypes.MimeTypes()


class Server(ThreadingHTTPServer):
    allow_reuse_address = sys.platform != "win32"  # where it would let two servers share a port
    request_queue_size = 64
    preview: Preview

    def handle_error(self, request: object, client_address: object) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # the browser has merely left
            raise


def listen(port: int) -> Server:
    """On `port`, or on the next one that is free."""
    for candidate in range(port, min(port + PORTS_TRIED, 65536)):
        try:
            return Server((ADDRESS, candidate), _Handler)
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise
    raise InputError(f"port {port} and those after it are busy; choose another with --port")


class _Handler(BaseHTTPRequestHandler):
    server: Server
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        snapshot = self.server.preview.snapshot
        encoded, mark, query = self.path.partition("?")
        path = normalize("NFC", unquote(encoded))
        output = path.removeprefix(snapshot.base_path) if path.startswith(snapshot.base_path) else None
        # Another name means that some other site has pointed its domain at this machine to read the drafts.
        if self.headers.get("Host", ADDRESS).partition(":")[0] not in (ADDRESS, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN, f"Open the preview at {ADDRESS} or localhost")
        elif path == f"{OWN}events":
            self._send_events(unquote(query))
        elif path in OWN_FILES:
            self._send(HTTPStatus.OK, path, Path(__file__).with_name(OWN_FILES[path]).read_bytes())
        elif output is None and path in ("/", snapshot.base_path[:-1]):
            self._redirect(quote(snapshot.base_path))
        elif f"{output}/index.html" in snapshot.site.files:
            self._redirect(f"{quote(path)}/{mark}{query}")
        else:
            self._send_file("" if output is None else output + "index.html" * path.endswith("/"), snapshot)

    do_HEAD = do_GET

    def log_message(self, format: str, *arguments: object) -> None:
        pass

    def _send_file(self, output: str, snapshot: Snapshot) -> None:
        preview = self.server.preview
        status, name, file = HTTPStatus.OK, output, preview.file(output)
        if not file:
            status, name, file = HTTPStatus.NOT_FOUND, "404.html", preview.file("404.html")
        body = Path(file).read_bytes() if file else _BLANK_PAGE
        if name.endswith(".html"):
            preview.opened(output)
            body = _with_preview(body, output, snapshot, status)
        self._send(status, name, body)

    def _send(self, status: HTTPStatus, name: str, body: bytes) -> None:
        kind = _TYPES.guess_type(f"file{Path(name).suffix}", strict=False)[0] or "application/octet-stream"
        self._start(
            status,
            {
                "Content-Type": kind + "; charset=utf-8" * kind.startswith("text/"),
                "Content-Length": str(len(body)),
            },
        )
        if self.command != "HEAD":
            self.wfile.write(body)

    def _redirect(self, location: str) -> None:
        self._start(HTTPStatus.FOUND, {"Location": location, "Content-Length": "0"})

    def _send_events(self, output: str) -> None:
        self._start(HTTPStatus.OK, {"Content-Type": "text/event-stream"})
        self.server.preview.opened(output)
        snapshot = None
        while True:
            snapshot = self.server.preview.next_snapshot(snapshot, HEARTBEAT_SECONDS)
            news = json.dumps({"version": snapshot.version, "notices": snapshot.notices.html(output)})
            self.wfile.write(f"retry: 500\ndata: {news}\n\n".encode())

    def _start(self, status: HTTPStatus, headers: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in {"Cache-Control": "no-store", **headers}.items():
            self.send_header(name, value)
        self.end_headers()


def _with_preview(html: bytes, output: str, snapshot: Snapshot, status: HTTPStatus) -> bytes:
    """Ahead of all the page's own markup, where no unclosed comment, tag or quote can swallow it."""
    whole = " data-whole" if status == HTTPStatus.OK and not snapshot.notices.faults_of(output) else ""
    extra = (
        f'<link rel="stylesheet" href="{OWN}notices.css"><script type="module" src="{OWN}reload.js"></script>'
        f'<template id="sitegen-preview" data-version="{snapshot.version}" data-output="{quote(output)}"'
        f"{whole}>{snapshot.notices.html(output)}</template>"
    )
    start = doctype.end() if (doctype := _DOCTYPE.match(html)) else 0
    return html[:start] + extra.encode() + html[start:]
