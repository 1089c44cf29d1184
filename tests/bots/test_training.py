"""The trainer is in C. It must see what the owl sees, and still learn."""

import ctypes
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random
from statistics import fmean

import pytest

from benchmarks.duels import play_deal
from benchmarks.reviews import AtRandom
from games.bots.goals import lead
from games.bots.greed import group_alike
from games.bots.inputs import inputs_of
from games.bots.network import OUTPUTS, Network
from games.bots.owl import Owl
from games.bots.position import Position
from games.engine import Deal, Move, Rules
from games.engine.cards import DECK
from training.rounding import packed
from training.trainer import SOURCE, Settings, Trainer, compiled

pytestmark = pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")

PROBE = f"""
#include "{SOURCE}"
static Deal seen;
void open_deal(const uint8_t *deck, int players, int must) {{ seen = start(deck, players, must); }}
void make(int card, Cards captured) {{ play(&seen, (Move){{card, captured}}); }}
void deal_again(void) {{ if (seen.plays < PLAYS && is_between_rounds(&seen)) deal_hands(&seen); }}
int inputs(int seat, uint16_t *found) {{ return find_inputs(&seen, seat, found); }}
int moves(Cards *found) {{ return legal_moves(&seen, (Move *)found); }}
"""


def in_own_thread(work):
    """Loading code built with -ffast-math makes a thread round tiny floats to 0 from then on."""
    with ThreadPoolExecutor(1) as pool:
        result = pool.submit(work).result()
    assert sys.float_info.min / 2 > 0
    return result


@pytest.fixture(scope="module")
def probe(tmp_path_factory):
    source = tmp_path_factory.mktemp("probe") / "probe.c"
    source.write_text(PROBE, encoding="utf-8")
    return in_own_thread(lambda: compiled(source))


@pytest.mark.parametrize("must_capture", [False, True])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_trainer_has_the_engines_moves_and_the_owls_inputs(probe, players, must_capture):
    inputs, moves = (ctypes.c_uint16 * 200)(), (ctypes.c_uint64 * 128)()
    for rng in map(Random, range(15)):
        deck = bytes(rng.sample(DECK, 52))
        deal = Deal.start(deck, players, players - 1, Rules(must_capture=must_capture))
        probe.open_deal(deck, players, must_capture)
        while not deal.is_over:
            count = probe.moves(moves)
            theirs = [Move(moves[2 * i] & 63, moves[2 * i + 1]) for i in range(count)]
            assert set(theirs) <= set(deal.legal_moves())
            assert len(group_alike(theirs)) == len(group_alike(deal.legal_moves()))

            move, seat = rng.choice(deal.legal_moves()), rng.randrange(players)
            probe.make(move.card, ctypes.c_uint64(move.captured))
            count = probe.inputs(seat, inputs)
            after = Position.of(deal.view(seat)).after(move)
            assert sorted(inputs[:count]) == sorted(inputs_of(after))
            probe.deal_again()
            deal = deal.play(move)


@pytest.mark.slow
def test_a_stage_goes_on_from_the_weights_that_it_is_given():
    first, other = (in_own_thread(partial(Trainer, seed)).weights() for seed in (1, 2))
    assert first != other
    assert in_own_thread(partial(Trainer, 2, first)).weights() == first


@pytest.mark.slow
def test_scores_that_have_run_away_are_pulled_back():
    """Both seats' are as high, so the chances are right, and no lesson would move them."""

    def biases_after_training():
        weights = Trainer(seed=1).weights()
        weights[-OUTPUTS : 2 - OUTPUTS] = 100, 100
        trainer = Trainer(1, weights)
        list(trainer.train(Settings(players=2, tables=16, decay=0), batches=100, rate=1e-2))
        return trainer.weights()[-OUTPUTS : 2 - OUTPUTS]

    assert sum(in_own_thread(biases_after_training)) < 199.8


@pytest.mark.slow
def test_a_few_seconds_of_training_beat_random_play():
    def lead_of(trainer):
        owl = Owl(Network(packed(trainer.weights())))
        deals = (play_deal(deck, [owl, AtRandom()], effort=0)[0] for deck in range(60))
        return fmean(lead(deal.view(0), 0, deal.points()) for deal in deals)

    def trained():
        trainer = Trainer(seed=3)
        *_, deals = trainer.train(Settings(players=2, tables=64), batches=2000, rate=2e-3)
        assert deals > 2000
        return trainer

    assert lead_of(in_own_thread(trained)) > 1.6
