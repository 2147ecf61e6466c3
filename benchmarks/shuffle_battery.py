"""Tests the shuffle's statistics at length: python benchmarks/shuffle_battery.py

Exits with status 1 if a statistic is too far from chance. Needs numba, from the `peers` extra.
"""

import argparse
import math
import sys
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

import fastcards as fc

Rows = NDArray[np.uint8]
Table = NDArray[np.int64]

LIMIT = 4.5  # a fair shuffle passes all the statistics in more than 999 runs of 1,000
LAGS = (1, 16, 128)  # the next word of a ChaCha block, the next block and the next tile
BATCH = 1000


class Statistic(NamedTuple):
    name: str
    samples: int
    freedom: int
    z: float


def chi_square_z(statistic: float, freedom: int) -> float:
    """A chi-square as a normal deviate, by Wilson and Hilferty."""
    variance = 2 / (9 * freedom)
    return ((statistic / freedom) ** (1 / 3) - 1 + variance) / math.sqrt(variance)


def margins_statistic(name: str, table: Table, size: int) -> Statistic:
    """For a sum of tables with fixed margins, each of `size` cards.

    Those are not multinomial: Pearson's statistic is too large by size / (size - 1).
    """
    expected = table.mean()
    statistic = ((table - expected) ** 2).sum() / expected * (size - 1) / size
    freedom = (table.shape[0] - 1) * (table.shape[1] - 1)
    return Statistic(name, table.sum() // size, freedom, chi_square_z(statistic, freedom))


def matches_statistic(name: str, table: Table, size: int) -> Statistic:
    """The trace alone: how often two deals have the same card in the same place."""
    kinds, pairs = len(table), table.sum() // size
    copies = size // kinds
    variance = pairs * copies**2 * (kinds - 1) / (size - 1)
    return Statistic(name, pairs, 1, (table.trace() - pairs * copies) / math.sqrt(variance))


def ring_statistic(name: str, table: Table, size: int) -> Statistic:
    """For the counts of which card follows which, with each deal closed into a ring.

    Renaming the cards leaves the covariance as it is. So the table splits into orthogonal parts,
    each with one variance: skew, symmetric and, in a shoe, two more for a card after its own copy.
    """
    kinds, deals = len(table), table.sum() // size
    copies = size // kinds
    excess = table - deals * copies * (copies - np.eye(kinds)) / (size - 1)
    skew = ((excess - excess.T) ** 2).sum() / 4
    repeats = excess.trace() ** 2 / (kinds - 1)
    uneven_repeats = excess.diagonal().var() * kinds**2 / (kinds - 2)
    symmetric = (excess**2).sum() - skew - repeats - uneven_repeats
    statistic = symmetric + skew * (size - 2) / size
    freedom = kinds**2 - 3 * kinds + 1
    if copies > 1:
        statistic += (repeats * (size - 1) + uneven_repeats * (size - 2)) / (size - kinds)
        freedom += kinds
    statistic *= (size - 1) / (deals * copies**2)
    return Statistic(name, deals, freedom, chi_square_z(statistic, freedom))


@numba.njit
def count_places(rows: Rows, table: Table) -> None:
    for row in range(len(rows)):
        for place in range(rows.shape[1]):
            table[place, rows[row, place]] += 1


@numba.njit
def count_pairs(first: Rows, second: Rows, table: Table) -> None:
    # Two loops, so that the first is vectorised.
    cells, kinds = table.ravel(), np.uint16(len(table))
    indexes = np.empty(len(first), np.uint16)
    for place in range(len(first)):
        indexes[place] = first[place] * kinds + second[place]
    for index in indexes:
        cells[index] += 1


def examine(
    batches: Iterable[Rows], kinds: int, size: int, lags: Iterable[int], singly: bool = True
) -> Iterator[Statistic]:
    """The statistics of a run of shuffles of `size` cards, with equally many of each kind.

    Pairs of deals overlap, yet their tables are independent: whatever one deal is, the way that a
    fair later one lines up with it has the same distribution.
    """
    places, ring = np.zeros((size, kinds), np.int64), np.zeros((kinds, kinds), np.int64)
    lagged = {lag: np.zeros_like(ring) for lag in lags}
    earlier = np.empty((0, size), np.uint8)
    for rows in batches:
        if rows.shape[1] != size or rows.max() >= kinds:
            raise ValueError("these are not shuffles of that deck")
        if singly:
            count_places(rows, places)
            count_pairs(rows.ravel(), np.roll(rows, -1, axis=1).ravel(), ring)
        joined = np.concatenate([earlier, rows])
        for lag, table in lagged.items():
            run = joined[max(len(earlier) - lag, 0) :]
            count_pairs(run[:-lag].ravel(), run[lag:].ravel(), table)
        earlier = joined[-max(lagged) :]
    if singly:
        yield margins_statistic("position by card", places, size)
        yield ring_statistic("adjacent pairs", ring, size)
    for lag, table in lagged.items():
        yield margins_statistic(f"{lag} apart, card by card", table, size)
        yield matches_statistic(f"{lag} apart, matches", table, size)


def one_seed(seed: int, decks: int, deals: int) -> Iterator[Rows]:
    dealer = fc.Dealer(seed, fc.shoe(decks))
    for done in range(0, deals, BATCH):
        yield dealer.shuffle(min(BATCH, deals - done))


def many_seeds(seeds: range, each: int) -> Iterator[Rows]:
    """The first deals of each seed in turn, so that rows `each` apart have neighbouring seeds."""
    step = max(BATCH // each, 1)
    for done in range(0, len(seeds), step):
        yield np.concatenate([fc.Dealer(seed).shuffle(each) for seed in seeds[done : done + step]])


def battery(seed: int, deals: int) -> Iterator[tuple[str, Iterator[Statistic]]]:
    """Each part has seeds of its own, since all decks draw on the same words of one seed."""
    yield "one deck", examine(one_seed(seed, 1, deals), 52, 52, LAGS)
    for decks, share in [(2, 100), (6, 200), (16, 1000)]:
        shoes = one_seed(seed - decks, decks, deals // share)
        yield f"{decks} decks", examine(shoes, 52, 52 * decks, LAGS)
    seeds = range(seed + 1, seed + 1 + deals // 1000)
    yield "deal 0 of each seed", examine(many_seeds(seeds, 1), 52, 52, [1])
    seeds = range(seeds.stop, seeds.stop + deals // BATCH)
    yield f"{BATCH} deals of each seed", examine(many_seeds(seeds, BATCH), 52, 52, [BATCH], False)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=10**9, help="of one deck; shoes get fewer")
    parser.add_argument("--seed", type=int, default=7)
    options = parser.parse_args()
    if options.deals < 10**6:
        parser.error("--deals must be at least 1_000_000, or the shoes have too few")
    print(f"seed {options.seed}, stream {fc.STREAM_VERSION}, {fc.BACKEND}, {fc.SIMD}\n")
    print("| Part | Statistic | Samples | Freedom | z |\n|---|---|--:|--:|--:|")
    deviates = []
    for part, statistics in battery(options.seed, options.deals):
        for name, samples, freedom, z in statistics:
            print(f"| {part} | {name} | {samples:,} | {freedom:,} | {z:+.2f} |", flush=True)
            deviates.append(abs(z))
    failed = sum(not deviate < LIMIT for deviate in deviates)
    print(f"\n{failed} of {len(deviates)} beyond {LIMIT}; the largest |z| is {max(deviates):.2f}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
