"""Compiles the self-play in C, and drives it."""

import ctypes
import subprocess
import time
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import asdict, astuple, dataclass, fields
from pathlib import Path
from tempfile import TemporaryDirectory

from games.bots.network import weights_file

from .rounding import packed

SOURCE = Path(__file__).with_name("self_play.c")
REPORTS = 10


@dataclass(frozen=True)
class Settings:
    """Field for field, the ``Settings`` of self_play.c."""

    players: int
    tables: int = 256
    """Deals that are played side by side. A batch is one turn at each."""
    decay: float = 0.025
    shared_error: float = 0.15
    """How much is learnt of an error that all the moves of a turn share."""
    restraint: float = 0.02
    """How hard a score is pulled back once it is past certainty."""
    next_card: float = 0.025
    """The weight of guessing a rival's next card, against that of guessing the points."""
    must_capture: float = 0.15
    """This and the next three are shares of the deals."""
    sparrows: float = 0.26
    careful: float = 0.06
    careless: float = 0.03
    """Where the rivals are none of those three, the network plays itself."""
    close: float = 0.12
    """A move is played on if it looks no more than this much worse than the best."""
    all_moves: float = 0.15
    """The share of turns at which every move is, since the review must price bad moves too."""


class _Struct(ctypes.Structure):
    _fields_ = [
        (field.name, ctypes.c_int if field.type is int else ctypes.c_float)
        for field in fields(Settings)
    ]


def compiled(source: Path = SOURCE) -> ctypes.CDLL:
    with TemporaryDirectory() as folder:
        library = Path(folder, "self_play.so")
        flags = ["-O3", "-march=native", "-ffast-math", "-shared", "-fPIC"]
        subprocess.run(["cc", *flags, source, "-o", library, "-lm"], check=True)
        return ctypes.CDLL(str(library))


class Trainer:
    def __init__(self, seed: int, weights: Sequence[float] = ()) -> None:
        """Given no weights, it starts from random ones."""
        self._library = compiled()
        self._library.all_weights.restype = ctypes.POINTER(ctypes.c_float)
        self._library.begin(ctypes.c_uint64(seed))
        ctypes.memmove(self._library.all_weights(), array("f", weights).tobytes(), 4 * len(weights))

    def train(self, settings: Settings, batches: int, rate: float) -> Iterator[int]:
        """Now and then it yields the deals played so far."""
        self._library.sit_down(ctypes.byref(_Struct(*astuple(settings))))
        # The rate rises at first, while Adam knows nothing of the gradients, and then falls to 0.
        self._library.train(batches // 100, ctypes.c_float(0), ctypes.c_float(rate))
        for left in range(REPORTS, 0, -1):
            rates = [ctypes.c_float(rate * part / REPORTS) for part in (left, left - 1)]
            self._library.train(batches // REPORTS, *rates)
            yield self._library.deals_played()

    def weights(self) -> list[float]:
        return list(self._library.all_weights()[: self._library.weight_count()])


def take_course(
    course: dict[int, tuple[int, float]], seed: int, length: float, into: Path
) -> list[object]:
    """Writes the weights after each stage of the course, and returns what to record of them."""
    weights: list[float] = []
    stages: list[object] = []
    for players, (usual_batches, rate) in course.items():
        settings, batches = Settings(players), round(usual_batches * length)
        trainer, started = Trainer(seed, weights), time.process_time()
        for deals in trainer.train(settings, batches, rate):
            spent = {"deals": deals, "cpu_seconds": round(time.process_time() - started)}
            print(f"{players} players: {spent}", flush=True)
        weights_file(players, into).write_bytes(packed(weights := trainer.weights()))
        stages.append({**asdict(settings), "batches": batches, "rate": rate, **spent})
    return stages
