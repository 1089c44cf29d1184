from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.engine.record import Record
from games.engine.record_file import MAX_RECORD_BYTES
from games.records.imports import checked_record, import_records
from games.table.refusals import Refusal


class Command(BaseCommand):
    help = "Stores each record as a past match and prints its code. One bad file stores none."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")

    def handle(self, *args: Any, files: list[Path], **options: Any) -> None:
        records = [_read(Path(path)) for path in files]
        call_command("upgrade_database")
        for match in import_records(records):
            self.stdout.write(match.code)


def _read(path: Path) -> Record:
    try:
        with path.open("rb") as file:
            return checked_record(file.read(MAX_RECORD_BYTES + 1))
    except OSError as error:
        raise CommandError(f"{path}: {error.strerror}. Nothing was stored.") from None
    except Refusal as refusal:
        raise CommandError(f"{path}: {refusal} Nothing was stored.") from None
