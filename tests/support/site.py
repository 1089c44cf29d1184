"""A real server in a process of its own, on loopback."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self, TypeVar
from uuid import uuid4

import psutil

T = TypeVar("T")

ROOT = Path(__file__).resolve().parent.parent.parent
MANAGE = (sys.executable, str(ROOT / "manage.py"))
_NOT_INHERITED = ("SZPACZKI_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_", "PYTHONDONTWRITE")


def wait_until(condition: Callable[[], T | None], seconds: float = 30) -> T:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"still not so after {seconds} s: {condition}")
        time.sleep(0.03)
    return result


def is_alive(process: psutil.Process) -> bool:
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Site:
    """``manage.py serve``, with no pause for bots and no rate limits unless ``env`` says so."""

    def __init__(self, data_dir: Path, command: Sequence[str] = MANAGE, **env: str) -> None:
        self.data_dir, self.command, self.port = data_dir, command, 0
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(_NOT_INHERITED)}
        self.env = inherited | {
            "SZPACZKI_DATA_DIR": str(data_dir),
            "SZPACZKI_BOT_PAUSE": "0",
            "SZPACZKI_RATE_LIMITS": "off",
            "PYTHONUTF8": "1",
            **env,
        }
        data_dir.mkdir(parents=True, exist_ok=True)
        self._log = data_dir / f"server-{uuid4().hex}.log"

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self) -> str:
        return self._log.read_text(encoding="utf-8")

    def launch(self) -> None:
        """Starts the process without waiting for it. A restart keeps the port."""
        with self._log.open("a") as log:
            self._earlier = len(self.output)
            self.process = subprocess.Popen(
                [*self.command, "serve", "--port", str(self.port)],
                env=self.env,
                cwd=self.data_dir,
                stdout=log,
                stderr=log,
            )

    def wait_until_up(self) -> None:
        def announced() -> re.Match[str] | None:
            if self.process.poll() is not None:
                raise RuntimeError(f"the server stopped:\n{self.output}")
            return re.search(r"running at http://127.0.0.1:(\d+)/", self.output[self._earlier :])

        self.port = int(wait_until(announced, seconds=90)[1])

    def start(self) -> Self:
        self.launch()
        self.wait_until_up()
        return self

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def workers(self) -> list[psutil.Process]:
        children = filter(is_alive, psutil.Process(self.process.pid).children())
        return [child for child in children if "spawn_main" in " ".join(child.cmdline())]

    def manage(self, *arguments: object) -> subprocess.CompletedProcess[str]:
        command = [*self.command, *map(str, arguments)]
        return subprocess.run(
            command, env=self.env, cwd=self.data_dir, capture_output=True, encoding="utf-8"
        )

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *error: object) -> None:
        self.kill()


def seeded_site(data_dir: Path, **env: str) -> Site:
    """A site that deals the same decks, to bots that make the same choices, in every run."""
    command = (sys.executable, "-m", "tests.support.seeded")
    return Site(data_dir, command, PYTHONPATH=str(ROOT), **env)
