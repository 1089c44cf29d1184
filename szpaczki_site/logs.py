"""Keeps links that open doors out of the logs."""

import logging
import re

_SECRET_PART = re.compile(r"(?<=/)(matches|setup|reset/[^/]+)/[\w-]{10,}")


class NoSecretLinks(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = _SECRET_PART.sub(r"\1/…", record.getMessage()), ()
        return True
