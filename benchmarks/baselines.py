"""What a Python programmer would write without fastcards."""

import random
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

DECK = [(rank, suit) for rank in range(2, 15) for suit in "cdhs"]


def table_lookup(table: NDArray[Any], hands: NDArray[Any]) -> Any:
    """An unchecked lookup in a table of 52**3 scores."""
    cards = hands.astype("int32")
    return table[(cards[:, 0] * 52 + cards[:, 1]) * 52 + cards[:, 2]]


def tuned_table_lookup(table: NDArray[Any], hands: NDArray[Any]) -> Any:
    """The same, as fast as we could make numpy do it."""
    index = hands[:, 0].astype("int32")
    for column in (1, 2):
        index *= 52
        index += hands[:, column]
    return table.take(index)


def plain_rank(hand: Sequence[tuple[int, str]]) -> tuple[int, ...]:
    """Zha Jin Hua as a tuple that starts with the category's place in the order."""
    (high, a), (middle, b), (low, c) = sorted(hand, reverse=True)
    if high == low:
        return (5, high)
    if middle in (high, low):
        return (1, middle, high + low - middle)
    if (high, middle, low) == (14, 3, 2):
        high, middle, low = 3, 2, 1
    if high - low == 2:
        return (4 if a == b == c else 2, high)
    return (3 if a == b == c else 0, high, middle, low)


def plain_games(games: int, players: int) -> tuple[list[int], list[int], list[int]]:
    """Hands by category, and wins and ties by seat."""
    categories, wins, ties = [0] * 6, [0] * players, [0] * players
    for _ in range(games):
        cards = random.sample(DECK, 3 * players)
        ranks = [plain_rank(cards[seat::players]) for seat in range(players)]
        best = max(ranks)
        counts = wins if ranks.count(best) == 1 else ties
        for seat, rank in enumerate(ranks):
            categories[rank[0]] += 1
            if rank == best:
                counts[seat] += 1
    return categories, wins, ties


def one_notrump_deals(tries: int) -> Any:
    """The deals, unsorted, in which the first hand is balanced with 15 to 17 points."""
    decks = np.tile(np.arange(52, dtype=np.uint8), (tries, 1))
    deals = np.random.default_rng().permuted(decks, axis=1, out=decks)
    points = (np.maximum(deals[:, :13] >> 2, 8) - 8).sum(axis=1)
    deals = deals[(points >= 15) & (points <= 17)]
    lengths = np.stack([(deals[:, :13] & 3 == suit).sum(axis=1) for suit in range(4)])
    return deals[(lengths**2).sum(axis=0) <= 47]
