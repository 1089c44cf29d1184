from typing import Any

from django.core.management.base import BaseCommand

from szpaczki_site import database


class Command(BaseCommand):
    help = "Migrates the database if it needs it, after taking a copy of a SQLite one."

    def handle(self, *args: Any, **options: Any) -> None:
        if backup := database.migrate():
            # Not to standard output, where the command that called this may be printing a record.
            self.stderr.write(f"The database was upgraded. A copy from before is at {backup}")
