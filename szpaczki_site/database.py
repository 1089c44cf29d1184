"""Looking after the database as a whole: backups, migrations and time limits."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from filelock import FileLock

_MIGRATION_LOCK = 0x535A50


def back_up(target: Path) -> None:
    """Copies the SQLite database as of one instant. The target appears whole or not at all."""
    partial = target.with_name(target.name + ".partial")
    try:
        partial.touch(mode=0o600)
        connection.ensure_connection()
        with closing(sqlite3.connect(partial)) as copy:
            connection.connection.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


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
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])
