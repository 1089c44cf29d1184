import sqlite3
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from szpaczki_site.database import back_up


class Command(BaseCommand):
    help = "Takes a consistent copy of the SQLite database, even while people play."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="where to put the copy; it must not exist yet")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("backup copies SQLite only. For PostgreSQL, use pg_dump.")
        if not Path(connection.settings_dict["NAME"]).exists():
            raise CommandError(f"There is no database at {connection.settings_dict['NAME']}.")
        if file.exists():
            raise CommandError(f"{file} already exists. Choose another name.")
        try:
            back_up(file)
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"Cannot write {file}: {error}") from None
        self.stdout.write(f"Copied the database to {file}")
