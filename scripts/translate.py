"""Brings the Polish catalogues in line with the source, and compiles them. Needs GNU gettext."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
IGNORED = (".venv", "node_modules", "benchmarks", "examples", "scripts", "tests")


def manage(*arguments: str, ignoring: tuple[str, ...] = IGNORED) -> None:
    options = ["--locale=pl", "--verbosity=0", *(f"--ignore={name}" for name in ignoring)]
    subprocess.run([sys.executable, "manage.py", *arguments, *options], cwd=ROOT, check=True)


if __name__ == "__main__":
    extract = ("makemessages", "--no-location", "--no-obsolete", "--no-wrap")
    # Pages share one catalogue. Scripts have their own, since the browser is sent all of it.
    manage(*extract, "--domain=django", ignoring=(*IGNORED, "games/locale"))
    manage(*extract, "--domain=djangojs")
    manage("compilemessages")
