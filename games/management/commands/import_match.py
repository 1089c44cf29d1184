from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import transaction

from games.engine.record import Record
from games.engine.record_file import MAX_RECORD_BYTES
from games.refusals import Refusal
from games.services.records import checked_record, import_record
from szpaczki_site import database


class Command(BaseCommand):
    help = "Stores each record as a past match and prints its code. One bad file stores none."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")

    def handle(self, *args: Any, files: list[Path], **options: Any) -> None:
        records = [_read(Path(path)) for path in files]
        database.migrate()
        with transaction.atomic():
            matches = [import_record(record) for record in records]
        for match in matches:
            self.stdout.write(match.code)


def _read(path: Path) -> Record:
    try:
        with path.open("rb") as file:
            return checked_record(file.read(MAX_RECORD_BYTES + 1))
    except OSError as error:
        raise CommandError(f"{path}: {error.strerror}. Nothing was stored.") from None
    except Refusal as refusal:
        raise CommandError(f"{path}: {refusal} Nothing was stored.") from None
