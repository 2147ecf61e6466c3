"""The rows for four hands of thirteen. A time is for one deal that is tried."""

from functools import partial
from typing import Any

import baselines
from rows import Alone, Row, Work

from fastcards import bridge

ONE_NOTRUMP = bridge.Want(hcp=(15, 17), shape="balanced")


def constrained(count: int = 50_000, threads: int = 1) -> Work:
    """The seed is drawn once, so that every run makes the same number of tries."""
    first = bridge.search(count, north=ONE_NOTRUMP)
    return Work(
        partial(bridge.deal, count, seed=first.seed, north=ONE_NOTRUMP, threads=threads),
        first.tries,
        4,
    )


def numpy_constrained() -> Work:
    return Work(partial(baselines.one_notrump_deals, 20_000), 20_000, 4)


def feature(function: Any) -> Work:
    return Work(partial(function, bridge.deal(100_000)), 400_000)


ROWS = [
    Row(
        "deal tried for a 1NT opening",
        constrained,
        "numpy `permuted`, filtered",
        numpy_constrained,
        20,
        60,
    ),
    Row(
        "deal tried on two threads",
        partial(constrained, 600_000, 2),
        "one thread",
        partial(constrained, 600_000),
        1.7,
        1.95,
    ),
]
ALONE = [
    Alone(
        "deal with no constraint, sorted",
        lambda: Work(partial(bridge.deal, 100_000, threads=1), 100_000, 4),
    ),
    *(
        Alone(f"`{f.__name__}` of a hand", partial(feature, f))
        for f in (bridge.hcp, bridge.lengths, bridge.losers)
    ),
]
