"""Matches played through kills and dropped sockets: python -m benchmarks.faults

It fails if a move that any client was shown is lost, changed or doubled, if a match does not
finish, or if verify_replays finds a difference.
"""

import argparse
import asyncio
import random
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from tests.support.people import Message, Person
from tests.support.site import Site

from .tables import Table, connected, new_match, sign_up


class Outcome(NamedTuple):
    matches: int
    kills: int
    drops: int
    moves_shown: int


class WitnessedTable(Table):
    back_off = 0.2

    def __init__(self, code: str, people: Sequence[Person]) -> None:
        super().__init__(code, people)
        self.shown: dict[tuple[int, int], str] = {}

    def on_state(self, state: Message) -> None:
        for play in state["recent"]:
            earlier = self.shown.setdefault((state["deal"], play["number"]), play["move"])
            assert earlier == play["move"], f"{self.code}: a move that was shown has changed"

    def check_against_record(self) -> None:
        record = self.people[0].http.get(f"/matches/{self.code}/record.json").json()
        stored = {
            (deal_number, number): move
            for deal_number, deal in enumerate(record["deals"], start=1)
            for number, move in enumerate(deal["moves"].split(), start=1)
        }
        assert record["winner"] is not None, f"{self.code} did not finish"
        assert self.shown.items() <= stored.items(), f"{self.code} lost a move that was shown"
        assert len(stored) == 48 * len(record["deals"]), f"{self.code} has a move too many"


async def drop_sockets(tables: Sequence[Table], count: int) -> None:
    """Cuts sockets with no goodbye, at random instants while the tables play."""
    while count:
        await asyncio.sleep(random.uniform(0, 0.04))
        client = random.choice(random.choice(tables).clients)
        if client.connection and client.state and not client.connection.transport.is_closing():
            client.connection.transport.abort()
            count -= 1


async def torment(site: Site, tables: Sequence[Table], kills: int, drops: int) -> None:
    async with connected(tables):
        playing = [asyncio.create_task(table.play(every=0.2)) for table in tables]
        for _ in tqdm(range(kills), "kills", leave=False, disable=None):
            await drop_sockets(tables, -(-drops // kills))
            assert not any(task.done() and not task.result() for task in playing), "one ended early"
            site.kill()
            await asyncio.to_thread(site.start)
        for task in playing:
            task.cancel()
        await asyncio.wait(playing)
        await asyncio.gather(*(table.play() for table in tables))


def run(site: Site, matches: int, kills: int, drops: int, target: int) -> Outcome:
    people = sign_up(site, 2 * matches)
    tables = []
    for number, pair in enumerate(zip(people[::2], people[1::2], strict=True)):
        # Every other match has a bot in it, and every third a clock.
        bots, clock = ["sparrow"] * (number % 2), "" if number % 3 else 2
        tables.append(
            WitnessedTable(new_match(pair, bots, target=target, turn_seconds=clock), pair)
        )
    asyncio.run(torment(site, tables, kills, drops))
    for table in tables:
        table.check_against_record()
    verified = site.manage("verify_replays")
    assert verified.returncode == 0, verified.stderr
    assert "Traceback" not in site.output, site.output
    return Outcome(matches, kills, drops, sum(len(table.shown) for table in tables))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in {"matches": 20, "kills": 50, "drops": 1000, "target": 21}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as site:
        outcome = run(site, **vars(options))
    print(
        f"{outcome.matches} matches finished through {outcome.kills} kills and {outcome.drops} "
        f"dropped sockets. All {outcome.moves_shown} moves that were shown are stored, once each."
    )


if __name__ == "__main__":
    main()
