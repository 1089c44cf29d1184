"""Sends notifications from threads of its own, so that a server that hangs holds up nothing."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from games.notifications import letters
from games.notifications.letters import Letter, Outcome

from .background import spawn
from .database import in_database


class Courier:
    def __init__(self, send: Callable[[Letter], Outcome], *, by_mail: bool, threads: int) -> None:
        self.send, self.by_mail, self.free = send, by_mail, threads
        self.has_time = asyncio.Event()
        self._threads = ThreadPoolExecutor(threads, "courier")

    async def send_letters(self) -> None:
        """Claims only what it can start on, as a claim runs out."""
        if self.free:
            for letter in await in_database(letters.claim, self.by_mail, self.free):
                self.free -= 1
                spawn(self._deliver(letter), "sending a notification")

    async def _deliver(self, letter: Letter) -> None:
        try:
            loop = asyncio.get_running_loop()
            outcome = await loop.run_in_executor(self._threads, self.send, letter)
            await in_database(letters.settle, letter, outcome)
        finally:
            self.free += 1
            self.has_time.set()
