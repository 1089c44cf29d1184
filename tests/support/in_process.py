"""The site's sockets inside the tests' own process, through Channels' WebsocketCommunicator."""

from contextlib import contextmanager

from anyio.from_thread import start_blocking_portal
from channels.testing import WebsocketCommunicator

from games.live.runtime import runtime, stop_runtime
from szpaczki_site.asgi import application

from .matches import session_of
from .people import Socket


class Closed(Exception):
    def __init__(self, code):
        self.code = code


class Connection:
    """As much of a client's connection as ``Socket`` needs."""

    def __init__(self, portal, path, headers):
        self.portal = portal
        pairs = [(name.lower().encode(), value.encode()) for name, value in headers.items()]
        self.communicator = portal.call(WebsocketCommunicator, application, path, pairs)
        accepted, code = portal.call(self.communicator.connect, 30)
        if not accepted:
            raise Closed(code)

    def send(self, frame):
        text, data = (None, frame) if isinstance(frame, bytes) else (frame, None)
        event = {"type": "websocket.receive", "text": text, "bytes": data}
        self.portal.call(self.communicator.send_input, event)

    def recv(self, timeout):
        event = self.portal.call(self.communicator.receive_output, timeout)
        if event["type"] == "websocket.close":
            raise Closed(event.get("code"))
        return event["text"]

    def close(self):
        self.portal.call(self.communicator.disconnect, 1000, 30)


class InProcessSite:
    """The event loop has a thread of its own, so that tests stay plain functions."""

    def __init__(self, portal):
        self.portal = portal
        self.runtime = portal.call(runtime)
        self.connections = []

    def sit(self, who, code, **headers):
        own = {"Host": "localhost", "Origin": "http://localhost"}
        cookie = {"Cookie": f"sessionid={session_of(who)}"}
        connection = Connection(self.portal, f"/ws/matches/{code}/", own | cookie | headers)
        self.connections.append(connection)
        return Socket(connection)

    def hang_up(self):
        while self.connections:
            self.connections.pop().close()


@contextmanager
def in_process_site():
    with start_blocking_portal() as portal:
        try:
            yield InProcessSite(portal)
        finally:
            portal.call(stop_runtime)
