"""Makes .venv and installs a list of requirements into it, unless that is done already.

It then runs the rest of its arguments with that Python. Standard library only.
"""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def prepare(requirements: Path) -> None:
    wanted, installed = requirements.read_bytes(), VENV / f"installed-{requirements.name}"
    if PYTHON.exists() and installed.exists() and installed.read_bytes() == wanted:
        return
    print("Installing into .venv. This needs the internet, and happens only once.", flush=True)
    # Also when an earlier attempt was cut short, and left a folder with no pip in it.
    usable = PYTHON.exists() and any(PYTHON.parent.glob("pip*"))
    if not usable and subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        sys.exit("Python could not make .venv, for the reason above.")
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check", "--quiet"]
    if subprocess.call([*pip, "install", "-r", str(requirements)]):
        sys.exit("Installing failed. pip's reason is above.")
    installed.write_bytes(wanted)


def main(requirements: str, *arguments: str) -> None:
    prepare(ROOT / requirements)
    command = [str(PYTHON), *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    main(*sys.argv[1:])
