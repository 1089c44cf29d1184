import json
from typing import Any

from django.core.management.base import BaseCommand

from games.puzzles.shipped import shipped


class Command(BaseCommand):
    help = "Prints the puzzles that ship with the site, one JSON object a line."

    def handle(self, *args: Any, **options: Any) -> None:
        for puzzle in shipped().values():
            self.stdout.write(json.dumps(puzzle._asdict()))
