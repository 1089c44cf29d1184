import io
import sys
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.models import Match
from games.records.exports import record_text
from games.table.refusals import Damaged


class Command(BaseCommand):
    help = "Prints a match's record: its finished deals, as JSON in UTF-8."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("code", help="the last part of the match's address")

    def handle(self, *args: Any, code: str, **options: Any) -> None:
        call_command("upgrade_database")
        if not (match := Match.objects.filter(code=code).first()):
            raise CommandError(f"No match has the code {code}.")
        # Windows would write a redirected file in its own code page, which lacks Polish letters.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        try:
            self.stdout.write(record_text(match))
        except Damaged as damage:
            raise CommandError(f"The match {code} is damaged: {damage.__cause__}") from None
