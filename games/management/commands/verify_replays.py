from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.models import Match
from games.models.matches import STAGED
from games.table.audit import differences


class Command(BaseCommand):
    help = "Replays every stored deal, and compares it with the stored tricks, scores and winners."

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("upgrade_database")
        matches = Match.objects.exclude(STAGED).order_by("pk").values_list("pk", "code")
        checked = faulty = 0
        for pk, code in tqdm(matches.iterator(), total=matches.count(), disable=None, leave=False):
            found = differences(pk)
            checked += 1
            faulty += bool(found)
            for difference in found:
                self.stderr.write(f"{code}: {difference}")
        if faulty:
            raise CommandError(f"Matches that do not replay as stored: {faulty} of {checked}")
        self.stdout.write(f"Every match replays as stored ({checked} checked).")
