"""Serving the preview over HTTP, on this machine only."""

import errno
import mimetypes
import sys
from html import escape
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from unicodedata import normalize
from urllib.parse import quote, unquote

from sitegen.diagnostics import InputError
from sitegen.preview.state import Preview, Snapshot

ADDRESS = "127.0.0.1"
PORTS_TRIED = 20
HEARTBEAT_SECONDS = 15
EVENTS = "/__sitegen/events"
SCRIPT = "/__sitegen/reload.js"

_BLANK_PAGE = (
    b'<!doctype html><html lang="en"><meta charset="utf-8"><title>sitegen</title><body></body></html>'
)
_FAULTS_STYLE = (
    "position:fixed;inset:0;z-index:2147483647;margin:0;padding:1.5rem;overflow:auto;background:#1b1a19f7;"
    "color:#f6f1ea;font:14px/1.5 ui-monospace,monospace;border-top:4px solid #ff8a65"
)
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
        elif path == EVENTS:
            self._send_versions()
        elif path == SCRIPT:
            self._send(HTTPStatus.OK, SCRIPT, Path(__file__).with_name("reload.js").read_bytes())
        elif output is None and path in ("/", snapshot.base_path[:-1]):
            self._redirect(quote(snapshot.base_path))
        elif f"{output}/index.html" in snapshot.site.files:
            self._redirect(f"{quote(path)}/{mark}{query}")
        else:
            self._send_file(
                output if output is None else output + "index.html" * path.endswith("/"), snapshot
            )

    do_HEAD = do_GET

    def log_message(self, format: str, *arguments: object) -> None:
        pass

    def _send_file(self, output: str | None, snapshot: Snapshot) -> None:
        status, file = HTTPStatus.OK, output and self.server.preview.file(output)
        if not (output and file):
            status, output, file = HTTPStatus.NOT_FOUND, "404.html", self.server.preview.file("404.html")
        body = Path(file).read_bytes() if file else _BLANK_PAGE
        self._send(status, output, _with_reload(body, snapshot, status) if output.endswith(".html") else body)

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

    def _send_versions(self) -> None:
        self._start(HTTPStatus.OK, {"Content-Type": "text/event-stream"})
        version = ""
        while True:
            version = self.server.preview.next_version(version, HEARTBEAT_SECONDS)
            self.wfile.write(f"retry: 500\ndata: {version}\n\n".encode())

    def _start(self, status: HTTPStatus, headers: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in {"Cache-Control": "no-store", **headers}.items():
            self.send_header(name, value)
        self.end_headers()


def _with_reload(html: bytes, snapshot: Snapshot, status: HTTPStatus) -> bytes:
    whole = " data-whole" if status == HTTPStatus.OK and not snapshot.faults else ""
    extra = f'<script id="sitegen-reload" type="module" src="{SCRIPT}"'
    extra += f' data-version="{snapshot.version}"{whole}></script>'
    if snapshot.faults:
        blocks = "".join(map(_fault_block, snapshot.faults))
        extra += f'<div id="sitegen-faults" role="alert" lang="en" style="{_FAULTS_STYLE}">{blocks}</div>'
    before, closing, after = html.rpartition(b"</body>")
    return before + extra.encode() + closing + after if closing else html + extra.encode()


def _fault_block(fault: str) -> str:
    message, _, excerpt = fault.partition("\n")
    return (
        f'<div style="color:#ffab91;overflow-wrap:anywhere">{escape(message)}</div>'
        f'<div style="white-space:pre;overflow-x:auto;margin:.5rem 0 1.5rem">{escape(excerpt)}</div>'
    )
