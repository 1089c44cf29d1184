"""daphne, with the limits and the start-up that it lacks."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

# daphne.server installs Twisted's asyncio reactor, so it comes before anything else of Twisted's.
from daphne.server import Server, twisted_loop

# isort: split
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.template.loader import render_to_string
from django.utils import translation

from games.live.runtime import runtime, stop_runtime
from players import hosts

from . import database

OPEN_FILES = 10_000
MAX_UNREAD_FRAMES = 100
MAX_UNSENT_SECONDS = 3


class CappedRequest(WebRequest):
    """Refuses a large body as it arrives: daphne would buffer it all before Django saw it."""

    received = 0

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)
        if length and length > settings.MAX_REQUEST_BYTES:
            self.refuse()

    def handleContentChunk(self, data: bytes) -> None:
        self.received += len(data)
        if self.received > settings.MAX_REQUEST_BYTES:
            self.refuse()
        else:
            super().handleContentChunk(data)

    def refuse(self) -> None:
        page, channel = self._too_large_page(), self.channel
        channel.transport.write(
            b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\nContent-Length: %d\r\n"
            b"Content-Type: text/html; charset=utf-8\r\n\r\n%b" % (len(page), page)
        )
        # Hanging up on a browser in mid-upload would hide the answer, so discard for a moment.
        channel.dataReceived = channel.allContentReceived = _ignore
        self.requestHeaders.removeHeader(b"expect")
        self.handleContentChunk = _ignore  # type: ignore[method-assign]
        twisted_loop.call_later(2, channel.transport.abortConnection)

    def _too_large_page(self) -> bytes:
        request = HttpRequest()
        request.COOKIES = parse_cookie(self._header(b"cookie"))
        request.META["HTTP_ACCEPT_LANGUAGE"] = self._header(b"accept-language")
        with translation.override(translation.get_language_from_request(request)):
            return render_to_string("413.html").encode()

    def _header(self, name: bytes) -> str:
        return str((self.getHeader(name) or b"").decode("latin-1"))

    def handle_exception(self, exception: Exception) -> None:
        """Breaks off a response that has begun, so that the browser does not take it for whole."""
        try:
            super().handle_exception(exception)
        except ValueError:
            # daphne tried to begin a second one. Let out, this would stop its clean-up for good.
            self.channel.transport.abortConnection()


def _ignore(data: bytes = b"") -> None:
    pass


class BoundedSocket(WebSocketProtocol):
    """Bounds what daphne keeps in memory for a client that floods, or that stops reading."""

    _hang_up: asyncio.TimerHandle | None = None

    def onOpen(self) -> None:
        super().onOpen()
        # Small reads, because parsing 64 KB of tiny frames at one go holds up every table.
        self.transport.bufferSize = 4096
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, streaming=True)

    def dataReceived(self, data: bytes) -> None:
        super().dataReceived(data)
        if self._is_flooded():
            self.transport.pauseProducing()
            self._read_on_when_drained()

    def _is_flooded(self) -> bool:
        unread: int = self.application_queue.qsize() if self.state == self.STATE_OPEN else 0
        return unread > MAX_UNREAD_FRAMES

    def _read_on_when_drained(self) -> None:
        if self._is_flooded():
            twisted_loop.call_later(0.1, self._read_on_when_drained)
        else:
            self.transport.resumeProducing()

    def pauseProducing(self) -> None:
        """Twisted calls this when frames lie unsent, and ``resumeProducing`` once they are out."""
        abort = self.transport.abortConnection
        self._hang_up = self._hang_up or twisted_loop.call_later(MAX_UNSENT_SECONDS, abort)

    def resumeProducing(self) -> None:
        if self._hang_up:
            self._hang_up.cancel()
            self._hang_up = None

    stopProducing = resumeProducing


class SzpaczkiServer(Server):
    on_listening: Callable[[int], None] = staticmethod(lambda port: None)
    failure: str | None = None
    connections: dict[Any, dict[str, Any]]

    def __init__(self, *args: Any, **options: Any) -> None:
        options |= {
            "websocket_max_message_size": settings.MAX_FRAME_BYTES,
            "websocket_max_frame_size": settings.MAX_FRAME_BYTES,
            # When a thousand tables reconnect at once, the last in the queue waits a while.
            "websocket_handshake_timeout": 30,
            "websocket_connect_timeout": 30,
            "application_close_timeout": 60,
        }
        super().__init__(*args, **options)

    def run(self) -> None:
        _allow_many_sockets()
        database.limit_waiting()
        super().run()
        stop_runtime()

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        build = self.http_factory.buildProtocol

        def build_capped(address: Any) -> Any:
            channel = build(address)
            channel.requestFactory = CappedRequest
            return channel

        self.http_factory.buildProtocol = build_capped
        self.ws_factory.protocol = BoundedSocket
        # So that an oversized frame is told why its socket closes.
        self.ws_factory.setProtocolOptions(failByDrop=False)
        twisted_loop.call_soon(runtime)
        address = port.getHost()
        hosts.reachable_at[:] = hosts.network_urls(address.host, address.port)
        self.on_listening(address.port)

    def listen_error(self, failure: Any) -> None:
        error = getattr(failure.value, "socketError", failure.value)
        self.failure = getattr(error, "strerror", None) or str(error)
        self.stop()

    def kill_all_applications(self) -> Any:
        # daphne assumes that every connection has an application, and an idle one has none.
        self.connections = {
            protocol: details
            for protocol, details in self.connections.items()
            if "application_instance" in details
        }
        return super().kill_all_applications()

    def protocol_disconnected(self, protocol: Any) -> None:
        if protocol in self.connections:
            super().protocol_disconnected(protocol)


def _allow_many_sockets() -> None:
    """macOS starts a process with 256 open files, and daphne stops there without a word."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else hard
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
