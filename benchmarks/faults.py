"""Matches played through kills and dropped sockets: python -m benchmarks.faults

It fails if a move that any client was shown is lost, changed or doubled, if a match does not
finish or is not rated and tallied exactly once, or if verify_replays finds a difference.
"""

import argparse
import asyncio
import json
import random
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tqdm import tqdm

from tests.support.people import Message, Person
from tests.support.site import Site, wait_until

from .tables import Table, connected, new_match, sign_up


class Outcome(NamedTuple):
    matches: int
    kills: int
    drops: int
    moves_shown: int
    moves_in_batches: int
    rated: int


class WitnessedTable(Table):
    back_off = 0.2

    def __init__(self, number: int, people: Sequence[Person]) -> None:
        # Every other match has a bot in it, and every third a clock.
        self.bots, clock = ["sparrow"] * (number % 2), "" if number % 3 else 2
        super().__init__(new_match(people, self.bots, target=1, turn_seconds=clock), people)
        self.shown: dict[tuple[int, int], str] = {}

    def on_state(self, state: Message) -> None:
        for play in state["recent"]:
            earlier = self.shown.setdefault((state["deal"], play["number"]), play["move"])
            assert earlier == play["move"], f"{self.code}: a move that was shown has changed"

    async def play_out(self) -> None:
        async with connected([self]):
            await self.play(every=0.05)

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


async def drop_a_socket(tables: Sequence[Table]) -> bool:
    """Cuts one with no goodbye, at a random instant, if any is open."""
    await asyncio.sleep(random.uniform(0, 0.08))
    lines = [c.connection.transport for t in tables for c in t.clients if c.state and c.connection]
    if open_lines := [line for line in lines if not line.is_closing()]:
        random.choice(open_lines).abort()
    return bool(open_lines)


async def torment(site: Site, at_once: int, kills: int, drops: int) -> list[WitnessedTable]:
    """Short matches, each followed by another, so that the kills also fall on their endings."""
    people = await asyncio.to_thread(sign_up, site, 2 * at_once)
    tables: list[WitnessedTable] = []
    playing: list[asyncio.Task[None]] = []
    for _ in tqdm(range(kills), "kills", leave=False, disable=None):
        dropped = 0
        while dropped < drops / kills:
            while sum(not task.done() for task in playing) < at_once:
                pair = random.sample(people, 2)
                tables.append(await asyncio.to_thread(WitnessedTable, len(tables), pair))
                playing.append(asyncio.create_task(tables[-1].play_out()))
            dropped += await drop_a_socket(tables)
        site.kill()
        await asyncio.to_thread(site.start)
    await asyncio.gather(*playing)
    return tables


def stored(site: Site, *models: str) -> dict[str, list[dict[str, Any]]]:
    rows = json.loads(site.manage("dumpdata", *(f"games.{name}" for name in models)).stdout)
    return {
        name: [row["fields"] for row in rows if row["model"] == f"games.{name}"] for name in models
    }


def check_results(site: Site, tables: Sequence[WitnessedTable]) -> int:
    """Returns how many matches were rated."""
    found = wait_until(
        lambda: None if (now := stored(site, "event", "rating", "daytally"))["event"] else now
    )
    verdicts = Counter(match["rated"] for match in stored(site, "match")["match"])
    rated, between_people = verdicts["yes"], sum(not table.bots for table in tables)
    assert rated + verdicts["too_often"] == between_people, verdicts
    tallied = sum(day["counts"]["matches"].get("finished", 0) for day in found["daytally"])
    assert tallied == len(tables), f"{tallied} of {len(tables)} matches are tallied"
    assert len(found["rating"]) == 2 * rated, f"{len(found['rating'])} ratings for {rated} matches"
    site.manage("rebuild_ratings")
    assert stored(site, "rating")["rating"] == found["rating"], "a rebuild gives other ratings"
    return rated


def run(site: Site, matches: int, kills: int, drops: int) -> Outcome:
    tables = asyncio.run(torment(site, matches, kills, drops))
    for table in tables:
        table.check_against_record()
    rated = check_results(site, tables)
    verified = site.manage("verify_replays")
    assert verified.returncode == 0, verified.stderr
    assert "Traceback" not in site.output, site.output
    # The plays of one commit have the very same time.
    commits = Counter(play["played_at"] for play in stored(site, "play")["play"])
    together = sum(size for size in commits.values() if size > 1)
    shown = sum(len(table.shown) for table in tables)
    return Outcome(len(tables), kills, drops, shown, together, rated)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=20, help="how many are played at once")
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--drops", type=int, default=4000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as site:
        outcome = run(site, **vars(options))
    print(
        f"{outcome.matches} matches finished through {outcome.kills} kills and {outcome.drops} "
        f"dropped sockets. All {outcome.moves_shown} moves that were shown are stored, once each, "
        f"and {outcome.moves_in_batches} shared their commit with another. Every match is tallied "
        f"once, and the {outcome.rated} between people are rated once."
    )


if __name__ == "__main__":
    main()
