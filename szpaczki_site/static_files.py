"""Static files under an address that changes whenever any of them does.

The version is a folder in the address, so a module's relative imports carry it too, and nothing has
to be collected or rewritten.
"""

import hashlib
import re
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponseBase
from whitenoise.middleware import WhiteNoiseMiddleware

FOR_EVER = "max-age=31536000, public, immutable"

_VERSIONED = re.compile(r"/static/(v[0-9a-f]{10})/(.*)")


@cache
def version() -> str:
    digest = hashlib.sha256()
    found = (each for finder in finders.get_finders() for each in finder.list([]))
    for name, path in sorted((name, storage.path(name)) for name, storage in found):
        digest.update(name.encode() + Path(path).read_bytes())
    return f"v{digest.hexdigest()[:10]}"


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        # Django's own debugging server takes these addresses before any middleware does.
        return super().url(name if settings.DEBUG else f"{version()}/{name}")


class VersionedFiles(WhiteNoiseMiddleware):
    """An address with an older version, or with none, gets today's file, for a short time."""

    def __call__(self, request: HttpRequest) -> Any:
        if not (found := _VERSIONED.fullmatch(request.path_info)):
            return super().__call__(request)
        request.path_info = f"/static/{found[2]}"
        response: HttpResponseBase = super().__call__(request)
        if found[1] == version() and response.status_code in (200, 304):
            response["Cache-Control"] = FOR_EVER
        return response
