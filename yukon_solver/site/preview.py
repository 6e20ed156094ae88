"""A web server for looking at a site, which only this machine can reach."""

import os
import sys
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from yukon_solver.errors import InputError

HOST = "127.0.0.1"
_LAST_PORT = 65535
# The system's own table may be wrong, and browsers refuse a module of the wrong type.
_MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
    ".wasm": "application/wasm",
}


class _Handler(SimpleHTTPRequestHandler):
    def guess_type(self, path: str | os.PathLike[str]) -> str:
        return _MEDIA_TYPES.get(Path(path).suffix) or super().guess_type(path)

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def list_directory(self, path: str | os.PathLike[str]) -> None:
        self.send_error(HTTPStatus.NOT_FOUND)

    def log_message(self, format: str, *args: Any) -> None:
        """A line for every file would bury the address that the command prints."""


class PreviewServer(ThreadingHTTPServer):
    """Listens as soon as it is made, on any free port if `port` is 0."""

    # A browser asks for all of the page's modules at once.
    request_queue_size = 64

    def __init__(self, folder: Path, port: int) -> None:
        if not 0 <= port <= _LAST_PORT:
            raise InputError(f"the port must be from 0 to {_LAST_PORT}, not {port}")
        try:
            super().__init__((HOST, port), partial(_Handler, directory=str(folder)))
        except OSError as error:
            cause = (error.strerror or str(error)).lower()
            raise InputError(f"cannot use port {port} ({cause}): choose another --port") from error

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.server_port}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        # A browser that leaves a page hangs up on the files that it no longer wants.
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)
