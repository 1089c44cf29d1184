"""PostgreSQL and Redis of our own, on loopback in temporary folders.

``python -m tests.support.parts COMMAND...`` runs a command with TEST_DATABASE_URL and
TEST_REDIS_URL pointing at a fresh pair.
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from .site import wait_until


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def program(name: str) -> str:
    """Debian keeps PostgreSQL's programs, and nginx, off an ordinary user's PATH."""
    folders = [os.environ["PATH"], "/usr/sbin", *Path("/usr/lib/postgresql").glob("*/bin")]
    if path := shutil.which(name, path=os.pathsep.join(map(str, folders))):
        return path
    raise FileNotFoundError(f"{name} is not installed")


class Part:
    def __init__(self, url: str, command: list[str], ready: list[str], **options: Any) -> None:
        self.url, self.command, self.ready, self.options = url, command, ready, options

    def start(self) -> Self:
        quiet: dict[str, Any] = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self.process = subprocess.Popen(self.command, **quiet, **self.options)
        wait_until(lambda: subprocess.call(self.ready, **quiet) == 0)
        return self

    def stop(self) -> None:
        self.process.send_signal(signal.SIGINT)
        self.process.wait()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *error: object) -> None:
        self.stop()


@contextmanager
def postgres() -> Iterator[Part]:
    with tempfile.TemporaryDirectory() as folder:
        port = str(free_port())
        options: dict[str, Any] = {"cwd": folder}
        if os.geteuid() == 0:
            # It refuses to run as root.
            shutil.chown(folder, "nobody")
            options["user"] = "nobody"
        initdb = [program("initdb"), "-D", "data", "-U", "szpaczki", "-A", "trust", "-E", "UTF8"]
        subprocess.run([*initdb, "--locale=C", "-N"], check=True, capture_output=True, **options)
        where = ["-h", "127.0.0.1", "-p", port]
        command = [program("postgres"), "-D", "data", "-k", folder, "-N", "200", *where]
        url = f"postgres://szpaczki@127.0.0.1:{port}/postgres"
        with Part(url, command, [program("pg_isready"), *where], **options) as part:
            yield part


@contextmanager
def redis() -> Iterator[Part]:
    with tempfile.TemporaryDirectory() as folder:
        port = str(free_port())
        command = [program("redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", ""]
        ready = [program("redis-cli"), "-h", "127.0.0.1", "-p", port, "ping"]
        with Part(f"redis://127.0.0.1:{port}", command, ready, cwd=folder) as part:
            yield part


if __name__ == "__main__":
    with postgres() as database, redis() as layer:
        urls = {"TEST_DATABASE_URL": database.url, "TEST_REDIS_URL": layer.url}
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | urls))
