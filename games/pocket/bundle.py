"""The pocket as a set of files with relative links. The site serves them, or they are exported.

The pages lie at the top. All else lies in a folder named after a hash of everything, so a page can
only ever load the scripts that it was made with.
"""

import hashlib
import json
import posixpath
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from django.contrib.staticfiles import finders
from django.urls import reverse

from .pages import FOLDER, catalogues, pages

_IN_A_PAGE = re.compile(rf'"{FOLDER}/([^"#]+)')
_AT_ONCE = re.compile(
    r'^(?:import|export|\}) (?:[^"\n]*from )?"(\.[^"]+)"|new URL\("(\.[^"]+)"', re.M
)
_ON_DEMAND = re.compile(r'(?:=>|await) import\("(\.[^"]+)"\)')
_BUILDING = Lock()


class Bundle(NamedTuple):
    version: str
    files: dict[str, bytes]
    on_demand: list[str]
    """Those that a device stores only once it has asked for them."""

    def worker(self, top: str, credentials: str) -> str:
        """The service worker that keeps it, for a pocket at this address."""
        at_once = [name for name in self.files if name not in self.on_demand]
        lists = {"files": at_once, "onDemand": self.on_demand}
        given = {"top": top, "version": self.version, "credentials": credentials, **lists}
        return f"self.pocket = {json.dumps(given)};\n{_read('games/pocket/offline.js').decode()}"


def for_the_site() -> Bundle:
    # It takes seconds, and after a restart every device asks at once.
    with _BUILDING:
        return _built_once()


@cache
def _built_once() -> Bundle:
    return _build(on_site=True)


def site_worker() -> str:
    # With no cookies, so that no answer can be anybody's own.
    return for_the_site().worker(reverse("pocket"), credentials="omit")


def for_export() -> dict[str, bytes]:
    bundle = _build(on_site=False)
    return bundle.files | {"service-worker.js": bundle.worker("./", "same-origin").encode()}


def _build(*, on_site: bool) -> Bundle:
    texts, made = pages(on_site=on_site), catalogues()
    named = {name for text in texts.values() for name in _IN_A_PAGE.findall(text)} - set(made)
    at_once = _with_imports(named, _AT_ONCE)
    everything = _with_imports(at_once, _AT_ONCE, _ON_DEMAND)
    parts = made | {name: _read(name) for name in sorted(everything)}

    digest = hashlib.sha256(json.dumps(texts).encode())
    for name, content in parts.items():
        digest.update(name.encode() + content)
    version = f"v{digest.hexdigest()[:10]}"
    files = {
        name: text.replace(f'"{FOLDER}/', f'"{version}/').encode() for name, text in texts.items()
    }
    files |= {f"{version}/{name}": content for name, content in parts.items()}
    return Bundle(version, files, [f"{version}/{name}" for name in sorted(everything - at_once)])


def _with_imports(names: Iterable[str], *patterns: re.Pattern[str]) -> set[str]:
    found, waiting = set(), list(names)
    while waiting:
        if (name := waiting.pop()) in found:
            continue
        found.add(name)
        source = _read(name).decode() if name.endswith(".js") else ""
        paths = (each[each.lastindex or 0] for p in patterns for each in p.finditer(source))
        waiting += [posixpath.normpath(posixpath.join(name, "..", path)) for path in paths]
    return found


def _read(name: str) -> bytes:
    return Path(str(finders.find(name))).read_bytes()
