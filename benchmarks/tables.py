"""Many tables at once, each socket behaving like the page: heartbeats, and reconnecting."""

import asyncio
import json
import random
import time
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from typing import Any

from tqdm import tqdm
from websockets import WebSocketException
from websockets.asyncio.client import ClientConnection, connect

from tests.support.people import Message, Person
from tests.support.site import Site

HEARTBEAT_SECONDS = 15
PATIENCE = 120


def progress(state: Message) -> tuple[int, int]:
    return state["deal"], state["plays"]


class Client:
    """``state`` is empty while it is not connected."""

    def __init__(self, table: "Table", site: Site, cookie: str) -> None:
        self.table, self.site, self.cookie = table, site, cookie
        self.state: Message = {}
        self.connection: ClientConnection | None = None

    async def run(self) -> None:
        failures = 0
        url = f"ws://127.0.0.1:{self.site.port}/ws/matches/{self.table.code}/"
        headers = {"Origin": self.site.url, "Cookie": self.cookie}
        while True:
            with suppress(OSError, WebSocketException):
                async with connect(
                    url, additional_headers=headers, proxy=None, ping_interval=None, open_timeout=40
                ) as self.connection:
                    failures = 0
                    await self._listen(self.connection)
            self.state, self.connection = {}, None
            self.table.breaks += 1
            self.table.news.set()
            await asyncio.sleep(
                min(0.1 * 2**failures, self.table.back_off) * random.uniform(0.5, 1)
            )
            failures += 1

    async def _listen(self, connection: ClientConnection) -> None:
        heartbeat = asyncio.create_task(self._beat())
        try:
            async for frame in connection:
                message = json.loads(frame)
                if message["type"] == "state":
                    self.state = message
                    self.table.on_state(message)
                elif message["type"] == "error":
                    self.table.errors.append(message["code"])
                    self.table.breaks += 1
                self.table.news.set()
        finally:
            heartbeat.cancel()

    async def _beat(self) -> None:
        await asyncio.sleep(random.uniform(0, HEARTBEAT_SECONDS))
        while True:
            await self.send(type="ping")
            await asyncio.sleep(HEARTBEAT_SECONDS)

    async def send(self, **message: Any) -> None:
        if self.connection:
            with suppress(WebSocketException):
                await self.connection.send(json.dumps(message))


class Table:
    back_off = 5.0

    def __init__(self, code: str, people: Sequence[Person], site: Site | None = None) -> None:
        self.code, self.people = code, people
        self.clients = [Client(self, site or person.site, person.cookie) for person in people]
        self.news = asyncio.Event()
        # Lost sockets and refusals, after either of which a move must be thought over again.
        self.breaks = 0
        self.errors: list[str] = []
        self.latencies: list[float] = []

    def on_state(self, state: Message) -> None:
        """For subclasses."""

    async def wait_for(self, condition: Callable[[], object]) -> None:
        async with asyncio.timeout(PATIENCE):
            while not condition():
                self.news.clear()
                await self.news.wait()

    def is_settled(self) -> bool:
        """Everyone is connected and sees the same moment, and it is not a bot's turn."""
        states = [client.state for client in self.clients]
        return (
            all(states)
            and len({state["version"] for state in states}) == 1
            and any(state["legal"] or state["status"] != "playing" for state in states)
        )

    async def move(self) -> bool:
        """Makes one play, first passing any score sheet. False once the match is over."""
        while True:
            await self.wait_for(self.is_settled)
            state = self.clients[0].state
            if state["status"] == "finished":
                return False
            started = time.perf_counter()
            if await self._act(state) and state["status"] == "playing":
                self.latencies.append(time.perf_counter() - started)
                return True

    async def _act(self, state: Message) -> bool:
        breaks, witness = self.breaks, self.clients[0]
        for index, client in enumerate(self.clients):
            if state["status"] == "deal_over":
                await client.send(type="ready", deal=state["deal"])
            elif legal := client.state.get("legal"):
                witness = self.clients[index - 1]
                await client.send(type="play", version=state["version"], move=random.choice(legal))
                break
        await self.wait_for(
            lambda: (
                self.breaks > breaks
                or (witness.state and progress(witness.state) > progress(state))
            )
        )
        return self.breaks == breaks

    async def play(self, moves: int | None = None, every: float = 0) -> None:
        """Plays that many moves, or to the end, one in so many seconds."""
        due = time.monotonic() + random.uniform(0, every)
        while moves != 0:
            if every:
                await asyncio.sleep(due - time.monotonic())
            if not await self.move():
                return
            due, moves = max(due + every, time.monotonic()), moves and moves - 1


def sign_up(site: Site, count: int) -> list[Person]:
    people = [Person(site, f"Player {number}") for number in range(count)]
    with ThreadPoolExecutor(2) as threads:
        signed = threads.map(Person.sign_up, people)
        return list(tqdm(signed, "signing up", count, leave=False, disable=None))


def new_match(people: Sequence[Person], bots: Sequence[str] = (), **options: Any) -> str:
    code = people[0].new_match(len(people) + len(bots), bots=list(bots), **options)
    for guest in people[1:]:
        guest.join(code)
    return code


def pair_off(people: Sequence[Person], **options: Any) -> list[Table]:
    pairs = list(zip(people[::2], people[1::2], strict=True))
    return [Table(new_match(pair, **options), pair) for pair in pairs]


@asynccontextmanager
async def connected(tables: Sequence[Table]) -> AsyncIterator[None]:
    sockets = [asyncio.create_task(client.run()) for table in tables for client in table.clients]
    try:
        await asyncio.gather(*(table.wait_for(table.is_settled) for table in tables))
        yield
    finally:
        for socket in sockets:
            socket.cancel()
        for outcome in await asyncio.gather(*sockets, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome
