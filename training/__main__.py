"""Trains the owl from nothing, on two cores: for two players, and for three and then four."""

import argparse
import json
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from games.bots.network import WEIGHTS

from .trainer import take_course

COURSES = ({2: (520_000, 7e-4)}, {3: (200_000, 9e-4), 4: (50_000, 2e-4)})
"""Each starts from nothing. By the number of players: the batches and the highest learning rate.

Four players get a gentle one, since at 6e-4 the units' values grow without bound.
"""


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--length", type=float, default=1, help="multiplies the batches")
    parser.add_argument("--into", type=Path, default=WEIGHTS, help="the folder for the weights")
    options = parser.parse_args()
    options.into.mkdir(parents=True, exist_ok=True)

    with ProcessPoolExecutor(len(COURSES)) as pool:
        courses = list(pool.map(partial(take_course, **vars(options)), COURSES))
    record = json.dumps({"seed": options.seed, "courses": courses}, indent=2)
    (options.into / "training.json").write_text(record + "\n")


if __name__ == "__main__":
    main()
