"""Debian's Firefox and WebKitGTK, which Playwright cannot drive, through WebDriver's commands."""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection

from support.web import PATIENCE_SECONDS, find_program

from yukon_solver.site.preview import HOST

# Each command's name in Marionette, and its path over HTTP.
_PATHS = {
    "Navigate": "url",
    "Refresh": "refresh",
    "Back": "back",
    "ExecuteScript": "execute/sync",
    "PerformActions": "actions",
}
# Without names or a proxy, Firefox's own services reach no host.
_STAY_AT_HOME = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}


def eventually(attempt):
    """The first true answer of `attempt`."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (answer := attempt()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return answer


@contextmanager
def _running(command, home):
    """With a home of its own, and in a process group that is ended as a whole."""
    process = subprocess.Popen(
        command,
        env={"PATH": os.environ["PATH"], "HOME": str(home), "TMPDIR": str(home)},
        stdout=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        yield
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait()


def _free_port():
    with socket.create_server((HOST, 0)) as listener:
        return listener.getsockname()[1]


def _connect(port):
    with suppress(ConnectionRefusedError):
        return socket.create_connection((HOST, port), PATIENCE_SECONDS)


@contextmanager
def firefox(home):
    """Gives a function that sends a command and returns its value."""
    port = _free_port()
    preferences = _STAY_AT_HOME | {"marionette.port": port}
    lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in preferences.items()]
    (home / "user.js").write_text("\n".join(lines))
    program = find_program("firefox-esr", "firefox")
    with (
        _running([program, "--headless", "--marionette", "--profile", home], home),
        eventually(lambda: _connect(port)) as connection,
        connection.makefile("rb") as stream,
    ):

        def receive():
            digits = b""
            while (byte := stream.read(1)).isdigit():
                digits += byte
            return json.loads(stream.read(int(digits)))

        def send(command, **parameters):
            message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
            connection.sendall(b"%d:%s" % (len(message), message))
            *_, error, result = receive()
            assert error is None, error
            return result.get("value")

        receive()
        send("NewSession")
        yield send


@contextmanager
def webkit(home):
    """Gives a function that sends a command and returns its value."""
    port = _free_port()
    driver = [find_program("WebKitWebDriver"), f"--host={HOST}", f"--port={port}"]

    def request(method, path, body):
        with closing(HTTPConnection(HOST, port, timeout=PATIENCE_SECONDS)) as connection:
            connection.request(method, path, json.dumps(body))
            response = connection.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    with _running([find_program("xvfb-run"), "--auto-servernum", *driver], home):
        eventually(lambda: _connect(port)).close()
        session = "/session/" + request("POST", "/session", {"capabilities": {}})["sessionId"]
        yield lambda command, **given: request("POST", f"{session}/{_PATHS[command]}", given)
        request("DELETE", session, {})
