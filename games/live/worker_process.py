"""What runs inside a worker process. It imports no Django, so that a worker starts quickly."""

import multiprocessing
import os
import signal
import threading
from random import Random

from games import review  # noqa: F401 (loaded now, so that it costs the first hint no time)
from games.bots import BOTS
from games.engine import Move
from games.engine.seat_view import SeatView


def start(niceness: int) -> None:
    # Ctrl-C reaches the whole process group, and it is the server that stops its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_die_with_server, daemon=True).start()


def _die_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


def choose(bot: str, view: SeatView, effort: float) -> Move:
    return BOTS[bot].choose(view, Random(), effort)
