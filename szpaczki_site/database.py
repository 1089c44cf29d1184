"""Looking after the database as a whole: migrations and time limits."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from filelock import FileLock

from games.upkeep.backups import back_up

from .environment import unwritable

_MIGRATION_LOCK = 0x535A50
_ROOM_TO_START = 1024 * 1024


def trouble_with(error: Exception) -> str:
    """In one line. SQLite calls a full disk an I/O error, and a read-only folder no better."""
    cause, folder = " ".join(str(error).split()), settings.DATA_DIR
    if connection.vendor == "sqlite" and shutil.disk_usage(folder).free < _ROOM_TO_START:
        return f"the disk that holds {folder} is full; free some space ({cause})"
    if connection.vendor == "sqlite" and not os.access(folder, os.W_OK):
        return f"the data folder {folder} is read-only ({cause})"
    return cause


def migrate() -> Path | None:
    """Brings the database up to date, and returns the backup that it took first, if any."""
    with _one_process_at_a_time():
        executor = MigrationExecutor(connection)
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return None
        backup = None
        if connection.vendor == "sqlite" and executor.loader.applied_migrations:
            backup = settings.DATA_DIR / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
            back_up(backup)
        call_command("migrate", interactive=False, verbosity=0)
        return backup


def limit_waiting() -> None:
    """For a process that is about to serve. SQLite's one limit is in the settings."""
    if connection.vendor == "postgresql":
        from .postgres import BoundedConnection

        BoundedConnection.serving = True
        # The connections made so far have no limits.
        connection.close()
        connection.close_pool()  # type: ignore[attr-defined]


@contextmanager
def _one_process_at_a_time() -> Iterator[None]:
    if connection.vendor == "sqlite":
        try:
            lock = FileLock(settings.DATA_DIR / "migrate.lock").acquire()
        except OSError as error:
            raise unwritable(settings.DATA_DIR, error) from None
        with lock:
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])
