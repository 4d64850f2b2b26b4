"""sitegen serve"""

import argparse
import signal
import threading
from contextlib import closing, suppress
from urllib.parse import quote

from sitegen.commands.console import Console
from sitegen.commands.project import add_root, site_root
from sitegen.preview.server import ADDRESS, listen
from sitegen.preview.state import Preview
from sitegen.preview.watch import rebuild_on_changes

DEFAULT_PORT = 8000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_root(parser)
    parser.add_argument(
        "--port", type=int, default=DEFAULT_PORT, metavar="N", help="or the next free one; default 8000"
    )


def run(arguments: argparse.Namespace) -> int:
    if not 0 <= arguments.port < 65536:
        arguments.parser.error("--port must be from 0 to 65535")
    preview = Preview(site_root(arguments), Console)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with closing(preview), suppress(KeyboardInterrupt):
        server = listen(arguments.port)
        server.preview = preview
        if arguments.port not in (0, server.server_port):
            print(f"Port {arguments.port} is busy")
        # Before there is a thread, so that the build may fork. It waits for no computation.
        preview.rebuild()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://{ADDRESS}:{server.server_port}{quote(preview.snapshot.base_path)}"
        print(f"Serving {address} (Ctrl-C to stop)", flush=True)
        rebuild_on_changes(preview)
    return 0
