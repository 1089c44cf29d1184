"""PostgreSQL connections that never keep a serving process waiting for more than a few seconds."""

from typing import Any, ClassVar, Self

import psycopg
from psycopg.pq import TransactionStatus

SILENCE_SECONDS = 4
# The last ends the transaction of a process that has frozen with locks in its hands.
LIMITS = """
    SET lock_timeout = '2s';
    SET statement_timeout = '3500ms';
    SET idle_in_transaction_session_timeout = '3s'
"""


class BoundedConnection(psycopg.Connection[Any]):
    serving: ClassVar[bool] = False
    """Migrations and other commands may take as long as they need."""

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        connection = super().connect(*args, **kwargs)
        if cls.serving:
            connection.execute(LIMITS)
        return connection

    def wait(self, gen: Any, *args: Any, **kwargs: Any) -> Any:
        """A frozen server enforces no limit, and its kernel still answers TCP's keepalives."""
        if self.serving:
            kwargs.setdefault("timeout", SILENCE_SECONDS)
        try:
            return super().wait(gen, *args, **kwargs)
        except psycopg.OperationalError:
            if self.pgconn.transaction_status != TransactionStatus.ACTIVE:
                raise
            self.pgconn.finish()
            raise psycopg.OperationalError("PostgreSQL does not answer") from None
