from typing import Any

from django.core.management.base import BaseCommand

from games.services.ratings import rated_matches
from games.services.results import rebuild_results


class Command(BaseCommand):
    help = "Works out every rating, and the dashboard's daily counts, again from the matches."

    def handle(self, *args: Any, **options: Any) -> None:
        rebuild_results()
        self.stdout.write(f"Ratings are rebuilt (rated matches: {rated_matches().count()}).")
