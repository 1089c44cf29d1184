import logging
import re

from django.db import OperationalError

_SECRET_PART = re.compile(r"(?<=/)(matches|setup|reset/[^/]+)/[\w-]{10,}")


class TidyRequests(logging.Filter):
    """Cuts invitations and tokens out of addresses, and a database's absence down to one line."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = _SECRET_PART.sub(r"\1/…", record.getMessage()), ()
        if record.exc_info and isinstance(error := record.exc_info[1], OperationalError):
            record.msg += ": " + " ".join(str(error).split())
            record.exc_info = None
        return True
