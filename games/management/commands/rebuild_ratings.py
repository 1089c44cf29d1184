from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand

from games.models import Match
from games.models.matches import Rated
from games.results.recording import rebuild_results
from games.table.events import handle_events


class Command(BaseCommand):
    help = "Works out every rating, and the dashboard's daily counts, again from the matches."

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("upgrade_database")
        handle_events()
        rebuild_results()
        rated = Match.objects.filter(rated=Rated.YES).count()
        self.stdout.write(f"Ratings are rebuilt (rated matches: {rated}).")
