"""Players who use a site as an outside program would: by its forms and its socket."""

import json
import random
import ssl
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from socket import SocketType, create_connection
from typing import Any, Self

import httpx
from websockets import ConnectionClosed
from websockets.frames import Frame, Opcode
from websockets.sync.client import connect

from .site import Site

PASSWORD = "a secret of starlings"
PATIENCE = 30

# Shared, because making one takes longer than most tests.
_TLS = ssl.create_default_context()

Message = dict[str, Any]


class Person:
    def __init__(self, site: Site, name: str) -> None:
        self.site, self.name = site, name
        self.http = httpx.Client(
            base_url=site.url,
            timeout=PATIENCE,
            trust_env=False,
            verify=_TLS,
            # A kept connection would be dead after a restart of the server.
            limits=httpx.Limits(max_keepalive_connections=0),
        )
        self.closing = ExitStack()
        self.closing.callback(self.http.close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.closing.close()

    def post(self, path: str, **fields: Any) -> httpx.Response:
        if "csrftoken" not in self.http.cookies:
            self.http.get("/accounts/login/")
        token = self.http.cookies["csrftoken"]
        return self.http.post(path, data=fields, headers={"X-CSRFToken": token})

    def submit(self, path: str, **fields: Any) -> str:
        """Posts a form that must succeed, and returns where it leads."""
        response = self.post(path, **fields)
        assert response.status_code == 302, response.text
        return response.headers["Location"]

    def sign_up(self) -> Self:
        self.submit("/accounts/signup/", username=self.name, password1=PASSWORD, password2=PASSWORD)
        return self

    def log_in(self) -> Self:
        self.submit("/accounts/login/", username=self.name, password=PASSWORD)
        return self

    def new_match(self, seats: int = 2, **options: Any) -> str:
        return self.submit("/matches/new/", seats=seats, **options).split("/")[-2]

    def join(self, code: str) -> None:
        self.submit(f"/matches/{code}/join/")

    @property
    def cookie(self) -> str:
        return f"sessionid={self.http.cookies.get('sessionid')}"

    def sit(self, code: str, site: Site | None = None, **headers: str) -> "Socket":
        url = (site or self.site).url
        connection = connect(
            f"ws{url.removeprefix('http')}/ws/matches/{code}/",
            additional_headers={"Origin": url, "Cookie": self.cookie} | headers,
            proxy=None,
            max_queue=None,
            open_timeout=PATIENCE,
            close_timeout=1,
        )
        return Socket(self.closing.enter_context(connection))

    def knock(self, code: str) -> SocketType:
        """A bare socket that has sent its handshake."""
        line = self.closing.enter_context(create_connection(("127.0.0.1", self.site.port)))
        line.settimeout(PATIENCE)
        line.sendall(
            f"GET /ws/matches/{code}/ HTTP/1.1\r\nHost: 127.0.0.1:{self.site.port}\r\n"
            f"Origin: {self.site.url}\r\nCookie: {self.cookie}\r\nUpgrade: websocket\r\n"
            "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )
        return line

    def sit_deaf(self, code: str) -> SocketType:
        """A bare socket past its handshake, which reads nothing unless it is told to."""
        line = self.knock(code)
        assert line.recv(12) == b"HTTP/1.1 101"
        return line


def frame(**message: Any) -> bytes:
    return Frame(Opcode.TEXT, json.dumps(message).encode()).serialize(mask=True)


class Socket:
    def __init__(self, connection: Any) -> None:
        self.connection = connection
        self.received: list[Message] = []
        self.state: Message = {}

    def send(self, **message: Any) -> None:
        self.connection.send(json.dumps(message))

    def receive(self) -> Message:
        message: Message = json.loads(self.connection.recv(PATIENCE))
        self.received.append(message)
        if message["type"] == "state":
            assert message["version"] >= self.state.get("version", 0)
            self.state = message
        return message

    def next(self, kind: str) -> Message:
        while (message := self.receive())["type"] != kind:
            assert message["type"] != "error", message
        return message

    def until(self, condition: Callable[[Message], Any] = bool, **fields: Any) -> Message:
        """The first state, from the present one on, with these fields and this condition met."""
        while not (self.state and fields.items() <= self.state.items() and condition(self.state)):
            self.next("state")
        return self.state

    def play(self, move: str | None = None) -> Message:
        """Plays on the present state, and returns the state that shows it."""
        before = self.until(lambda state: state["legal"])
        self.send(type="play", version=before["version"], move=move or before["legal"][0])
        return self.until(lambda state: state["version"] > before["version"])

    def refusal(self, **message: Any) -> str:
        self.send(**message)
        return str(self.next("error")["code"])

    def closing_code(self) -> int | None:
        """Reads on until the server closes the socket. None if it just hung up."""
        try:
            while True:
                self.receive()
        except ConnectionClosed as closed:
            return closed.rcvd.code if closed.rcvd else None


def play_until(sockets: Sequence[Socket], *statuses: str) -> Message:
    """Plays at random for each socket's seat until the match reaches one of these statuses."""
    rng = random.Random(1)
    version = max(socket.until()["version"] for socket in sockets)
    while True:
        version = max(_reach(socket, version)["version"] for socket in sockets)
        if any(socket.state["version"] < version for socket in sockets):
            continue
        if sockets[0].state["status"] in statuses:
            return sockets[0].state
        for socket in sockets:
            state = socket.state
            if state["legal"]:
                socket.send(type="play", version=version, move=rng.choice(state["legal"]))
            elif state["status"] == "deal_over":
                socket.send(type="ready", deal=state["deal"])
        version += 1


def _reach(socket: Socket, version: int) -> Message:
    return socket.until(lambda state: state["version"] >= version)
