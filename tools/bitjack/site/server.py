"""Serves a site to this computer alone."""

import errno
import os
import webbrowser
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socketserver import TCPServer
from threading import Thread

from bitjack.errors import UserError


class Handler(SimpleHTTPRequestHandler):
    # Windows takes these from its registry, where they are often wrong.
    extensions_map = {".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm"}

    def handle(self) -> None:
        with suppress(ConnectionError):  # a page was closed in the middle of a download
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Log nothing, so that the site's address stays on the screen."""


class Server(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # on Windows, it would let two servers share a port

    def server_bind(self) -> None:
        """HTTPServer would look its own name up, which can take half a minute."""
        TCPServer.server_bind(self)
        self.server_port = self.server_address[1]


def make_server(folder: Path, port: int = 0) -> Server:
    try:
        return Server(("127.0.0.1", port), partial(Handler, directory=folder))
    except OSError as error:
        reason = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise UserError(f"cannot serve on port {port}: {reason}; try another --port") from None


def serve(folder: Path, port: int) -> None:
    with make_server(folder, port) as server, suppress(KeyboardInterrupt):
        address = f"http://localhost:{server.server_port}/"
        print(f"Serving {address} until you press Ctrl-C.", flush=True)
        Thread(target=webbrowser.open, args=[address], daemon=True).start()  # it may not return
        server.serve_forever()
