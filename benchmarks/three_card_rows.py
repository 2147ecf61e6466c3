"""The rows for dealing and for the three-card games."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

import baselines
import numpy as np
from rows import Alone, Row, Work, calls

import fastcards as fc
from fastcards import three_card

HANDS = 1_000_000
CALLS = 20_000
SHUFFLES = 100_000
PLAYERS = 5


def batch(preset: str = "zhajinhua", dtype: Any = np.uint8, **rules: Any) -> Work:
    evaluator = three_card.Evaluator(preset, **rules)
    hands = fc.Dealer(deck=evaluator.deck).deal(HANDS, 1, evaluator.rules.hand_size)[:, 0]
    return Work(partial(evaluator.evaluate_many, hands.astype(dtype)), HANDS)


@cache
def score_cube() -> Any:
    cube = np.indices((52, 52, 52)).reshape(3, -1).T
    distinct = (cube != np.roll(cube, 1, axis=1)).all(axis=1)
    table = np.zeros(52**3, np.uint16)
    table[distinct] = three_card.evaluate_many(cube[distinct])
    return table


def numpy_batch(lookup: Callable[..., Any] = baselines.table_lookup, dtype: Any = np.uint8) -> Work:
    hands = fc.Dealer().deal(HANDS, 1, 3)[:, 0].astype(dtype)
    return Work(partial(lookup, score_cube(), hands), HANDS)


def games(
    preset: str = "zhajinhua", count: int = 4_000_000, threads: int = 1, **rules: Any
) -> Work:
    evaluator = three_card.Evaluator(preset, **rules)
    return Work(partial(evaluator.simulate, count, PLAYERS, threads=threads), count, PLAYERS)


def plain_games() -> Work:
    return Work(partial(baselines.plain_games, 2_000, PLAYERS), 2_000, PLAYERS)


def shuffles(deck: Sequence[int] = fc.STANDARD, count: int = SHUFFLES) -> Work:
    return Work(partial(fc.Dealer(deck=deck).shuffle, count), count)


def numpy_shuffles(deck: Sequence[int] = fc.STANDARD, count: int = SHUFFLES) -> Work:
    decks = np.tile(np.array(deck, np.uint8), (count, 1))
    return Work(partial(np.random.default_rng().permuted, decks, axis=1), count)


def rounds(deck: Any, count: int) -> Work:
    def run() -> None:
        for _ in range(count):
            deck.shuffle()
            deck.draw(9)

    return Work(run, count)


def treys_rounds() -> Work:
    import treys

    return rounds(treys.Deck(), 1_000)


def our_calls() -> Work:
    return calls(three_card.evaluate, fc.Dealer().deal(CALLS, 1, 3)[:, 0].tolist())


def pkrbot_calls() -> Work:
    import pkrbot

    cards = [pkrbot.Card(fc.format_cards(card)) for card in fc.STANDARD]
    hands = fc.Dealer().deal(CALLS, 1, 7)[:, 0].tolist()
    return calls(pkrbot.evaluate, [[cards[card] for card in hand] for hand in hands])


NUMPY, PYTHON = "numpy lookup, unchecked", "plain Python"
CORE_ROWS = [
    Row("three-card batch", batch, NUMPY, numpy_batch, 8, 20, 3),
    Row("five-player game", games, PYTHON, plain_games, 1_500, 3_000, 400),
    Row("52-card shuffle", shuffles, "numpy `permuted`", numpy_shuffles, 20, 40, 6),
    Row("`Deck` shuffle, draw 9", lambda: rounds(fc.Deck(), CALLS), "treys", treys_rounds, 25, 60),
    Row("one call, 3 ints", our_calls, "pkrbot, 7 cards", pkrbot_calls, 1.5, 3),
    Row(
        "game on two threads",
        partial(games, count=50_000_000, threads=2),
        "one thread",
        partial(games, count=50_000_000),
        1.7,
        1.95,
    ),
]

# Rows with no target, where the baseline does better than in the rows above.
OTHER_ROWS = [
    Row(
        "three-card batch",
        batch,
        "numpy `take`, tuned",
        partial(numpy_batch, baselines.tuned_table_lookup),
    ),
    Row(
        "three-card batch of int64",
        partial(batch, dtype=np.int64),
        NUMPY,
        partial(numpy_batch, dtype=np.int64),
    ),
    Row(
        "six-deck shuffle",
        partial(shuffles, fc.shoe(6), 10_000),
        "numpy `permuted`",
        partial(numpy_shuffles, fc.shoe(6), 10_000),
    ),
]


def rule_rows(name: str, preset: str, is_plain: bool | None, **rules: Any) -> list[Row]:
    """Plain rules have the targets of the first two rows, and the others a third of them."""
    musts = {True: (8, 1_500), False: (8 / 3, 500), None: (None, None)}[is_plain]
    return [
        Row(f"batch, {name}", partial(batch, preset, **rules), NUMPY, numpy_batch, musts[0]),
        Row(f"game, {name}", partial(games, preset, **rules), PYTHON, plain_games, musts[1]),
    ]


RULE_ROWS = [
    *(
        row
        for preset in three_card.PRESETS[1:]
        for row in rule_rows(preset, preset, preset not in ("zhajinhua-points", "ak47"))
    ),
    *rule_rows("jokers", "zhajinhua", False, jokers=True),
    *rule_rows("2-3-5", "zhajinhua", False, special_235="trips"),
    *rule_rows("top-card suits", "zhajinhua", None, suit_tiebreak="top-card"),
    *rule_rows("best three of five", "zhajinhua", None, hand_size=5),
]


def odds(*arguments: Any, **options: Any) -> Work:
    return Work(partial(three_card.equity, *arguments, threads=1, **options), 1)


ODDS = [
    Alone("exact equity, one opponent", partial(odds, "As Kd 9c", 1)),
    Alone("exact equity, two opponents", partial(odds, "As Kd 9c", 2), 0.05),
    Alone("exact equity, two known cards, one opponent", partial(odds, "As Kd", 1)),
    Alone("sampled equity, four opponents, 1M trials", partial(odds, "As Kd 9c", 4)),
]
