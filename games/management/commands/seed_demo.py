from datetime import timedelta
from random import Random
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import timezone
from tqdm import tqdm

from games.management import demo
from games.results.recording import rebuild_results
from games.table.refusals import Refusal

SPAN = timedelta(weeks=6)


class Command(BaseCommand):
    help = "Fills an empty site with demo players and six weeks of matches played by bots."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--matches", type=int, default=200, metavar="N", help="200 by default")
        parser.add_argument("--seed", type=int, help="the same seed plays the same matches")
        parser.add_argument("--mix", action="store_true", help="add the demo beside real data")
        parser.add_argument("--remove", action="store_true", help="take the demo away again")

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("upgrade_database")
        try:
            if options["remove"]:
                demo.remove_demo()
                rebuild_results()
                self.stdout.write("The demo is removed.")
            else:
                self._seed(options["matches"], Random(options["seed"]), mix=options["mix"])
        except Refusal as refusal:
            raise CommandError(refusal) from None

    def _seed(self, matches: int, rng: Random, *, mix: bool) -> None:
        if matches < 1:
            raise CommandError("--matches must be at least 1.")
        if demo.holds_real_data() and not mix:
            raise CommandError("This site has real players or matches. To add the demo, use --mix.")
        now = timezone.now()
        players = demo.demo_players(joined=now - SPAN - timedelta(days=1))
        endings = sorted(now - SPAN * rng.random() for _match in range(matches))
        try:
            for ended_at in tqdm(endings, unit="match", disable=None, leave=False):
                demo.add_match(players, ended_at, rng)
        finally:
            # Also after Ctrl+C, so that the matches stored by then count.
            rebuild_results()
        self.stdout.write(f"Demo matches added: {matches}. See /leaderboard/ and /admin/stats/.")
