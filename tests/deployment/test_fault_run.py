from benchmarks import faults


def test_no_move_is_lost_through_kills_and_dropped_sockets(make_site):
    with make_site() as site:
        outcome = faults.run(site, matches=4, kills=3, drops=60)
    assert outcome.moves_shown >= 4 * 48
