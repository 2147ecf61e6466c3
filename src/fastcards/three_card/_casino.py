"""Casino Three Card Poker: settling a round, and the exact house edge."""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from fastcards._arguments import is_integer, read_flag, shown
from fastcards._cards import Cards, HandLike
from fastcards._exported import exported
from fastcards._formatting import format_cards
from fastcards._hands import check_cards, read_hand
from fastcards._reports import Report, Reported
from fastcards._subsets import Numbers
from fastcards.dealing import STANDARD
from fastcards.three_card._category import Category
from fastcards.three_card._evaluator import Evaluator
from fastcards.three_card._overlaps import held_sets, places_of_all_hands
from fastcards.three_card._tables import tables_for

_PAYING = (
    Category.STRAIGHT_FLUSH,
    Category.TRIPS,
    Category.STRAIGHT,
    Category.FLUSH,
    Category.PAIR,
)
_WORST_QUALIFYING, _MINI_ROYAL = "Qs 3h 2d", "As Ks Qs"
_HANDS, _DEALER_HANDS = math.comb(52, 3), math.comb(49, 3)


def _read_amount(name: str, value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, Real | Decimal):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    amount = int(value) if is_integer(value) else float(value)  # type: ignore[arg-type]
    if not 0 <= amount <= 2**63:
        raise ValueError(f"{name} must be a number from 0 to 2**63, not {shown(value)}")
    return amount or 0  # a lost bet of 0.0 would show as -0.0


def _read_payouts(name: str, values: Any, count: int) -> tuple[float, ...]:
    if isinstance(values, str | bytes) or not isinstance(values, Sequence | np.ndarray):
        raise TypeError(f"{name} must be a sequence of payouts, not {type(values).__name__}")
    if len(values) != count:
        hands = ", ".join(category.label() for category in _PAYING[:count])
        raise ValueError(f"{name} needs {count} payouts ({hands}), not {len(values)}")
    return tuple([_read_amount(f"a payout of {name}", value) for value in values])


@exported("fastcards.three_card")
@dataclass(frozen=True, kw_only=True)
class Paytable:
    """What the bonus bets pay, to one, from the best hand down."""

    ante_bonus: tuple[float, ...] = (5, 4, 1)  # straight flush, trips, straight
    pair_plus: tuple[float, ...] = (40, 30, 6, 4, 1)  # the same, then flush and pair
    mini_royal: float | None = None  # Pair Plus for a suited A-K-Q, where it has its own line

    def __post_init__(self) -> None:
        object.__setattr__(self, "ante_bonus", _read_payouts("ante_bonus", self.ante_bonus, 3))
        object.__setattr__(self, "pair_plus", _read_payouts("pair_plus", self.pair_plus, 5))
        if self.mini_royal is not None:
            object.__setattr__(self, "mini_royal", _read_amount("mini_royal", self.mini_royal))

    def to_dict(self) -> dict[str, Any]:
        """Plain data for JSON. `Paytable(**data)` reads it back."""
        return {
            "ante_bonus": list(self.ante_bonus),
            "pair_plus": list(self.pair_plus),
            "mini_royal": self.mini_royal,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        Paytable.__init__(self, **state)


@exported("fastcards.three_card")
@dataclass(frozen=True, kw_only=True)
class Settlement:
    """What the player won on each bet of a round: negative for a loss, 0 for a push."""

    ante: float
    play: float
    ante_bonus: float
    pair_plus: float
    dealer_qualifies: bool

    @property
    def net(self) -> float:
        return self.ante + self.play + self.ante_bonus + self.pair_plus

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"net": self.net}


@exported("fastcards.three_card")
@dataclass(frozen=True, kw_only=True)
class HouseEdge(Reported):
    """Exact results of betting one unit on every possible deal."""

    paytable: Paytable
    play_from: Cards  # the worst hand that is played
    deals: int
    played: int  # the deals in which the Play bet is made
    ante_play_net: float
    hands: int
    pair_plus_net: float

    @property
    def ante_play(self) -> float:
        """The house's gain for each unit of Ante: 0.0337 is 3.37%."""
        return -self.ante_play_net / self.deals

    @property
    def element_of_risk(self) -> float:
        """The same gain, for each unit of Ante and Play together."""
        return -self.ante_play_net / (self.deals + self.played)

    @property
    def pair_plus(self) -> float:
        """The house's gain for each unit on Pair Plus."""
        return -self.pair_plus_net / self.hands

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {
            "paytable": self.paytable.to_dict(),
            "play_from": format_cards(self.play_from),
            "ante_play": self.ante_play,
            "element_of_risk": self.element_of_risk,
            "pair_plus": self.pair_plus,
        }

    def _report(self) -> Report:
        rows = [
            ("bet", "house edge", "net", "out of"),
            (
                "Ante and Play",
                f"{self.ante_play:.6%}",
                f"{self.ante_play_net:,}",
                f"{self.deals:,}",
            ),
            ("Pair Plus", f"{self.pair_plus:.6%}", f"{self.pair_plus_net:,}", f"{self.hands:,}"),
        ]
        return [f"playing {format_cards(self.play_from)} or better", rows]


@cache
def _evaluator() -> Evaluator:
    return Evaluator("three-card-poker")


def _read_paytable(paytable: Paytable | None) -> Paytable:
    if paytable is not None and not isinstance(paytable, Paytable):
        raise TypeError(f"paytable must be a Paytable, not {type(paytable).__name__}")
    return paytable or Paytable()


def _bonuses(score: int, paytable: Paytable) -> tuple[float, float]:
    """The Ante bonus and the result of Pair Plus, for bets of one unit."""
    category = _evaluator().category_of(score)
    bonus = dict(zip(_PAYING, paytable.ante_bonus, strict=False)).get(category, 0)
    if paytable.mini_royal is not None and score == _evaluator().evaluate(_MINI_ROYAL):
        return bonus, paytable.mini_royal
    return bonus, dict(zip(_PAYING, paytable.pair_plus, strict=True)).get(category, -1)


def settle(
    player: HandLike,
    dealer: HandLike,
    *,
    ante: float = 1,
    pair_plus: float = 0,
    play: bool = True,
    paytable: Paytable | None = None,
) -> Settlement:
    """Settles a round. `play` makes the Play bet, equal to the Ante; otherwise the player folds.

    >>> settle("9s 8h 7d", "Js 5h 2d", ante=10, pair_plus=5).net
    50
    """
    hands = [read_hand(hand, 3, STANDARD) for hand in (player, dealer)]
    check_cards(hands[0] + hands[1], STANDARD, distinct=True)
    ante, pair_plus = _read_amount("ante", ante), _read_amount("pair_plus", pair_plus)
    mine, theirs = map(_evaluator().evaluate, hands)
    needed = _evaluator().evaluate(_WORST_QUALIFYING)
    bonus, side_bet = _bonuses(mine, _read_paytable(paytable))
    if not read_flag("play", play):
        on_ante, on_play, bonus = -1, 0, 0
    elif theirs < needed:
        on_ante, on_play = 1, 0
    else:
        on_ante = on_play = (mine > theirs) - (mine < theirs)
    return Settlement(
        ante=ante * on_ante,
        play=ante * on_play,
        ante_bonus=ante * bonus,
        pair_plus=pair_plus * side_bet,
        dealer_qualifies=theirs >= needed,
    )


class _Showdowns(NamedTuple):
    scores: Numbers  # of every hand
    nets: Numbers  # what Ante and Play win with that hand, over all the dealer's hands


@cache
def _showdowns() -> _Showdowns:
    scores = places_of_all_hands(tables_for(_evaluator().rules), STANDARD)
    needed = np.full_like(scores, _evaluator().evaluate(_WORST_QUALIFYING))
    # For each hand, the dealer's hands below three limits; _overlaps.py explains the sum.
    limits = np.array([needed, np.maximum(scores, needed), np.maximum(scores + 1, needed)])
    below = -(scores < limits).astype(np.intp)
    width = int(limits.max()) + 1
    for sign, sets, held in held_sets(52, 3):
        holders = np.bincount((held * width + scores + 1).ravel(), minlength=sets * width)
        running = holders.reshape(sets, width).cumsum(axis=1)
        below += sign * running[held[:, None], limits].sum(axis=0)
    unqualified, beaten, not_better = below
    return _Showdowns(scores, unqualified + 2 * (beaten - unqualified - _DEALER_HANDS + not_better))


def house_edge(paytable: Paytable | None = None, *, play_from: HandLike | None = None) -> HouseEdge:
    """The exact house edge of Ante and Play, and of Pair Plus.

    The player plays each hand that loses less than folding does, or with `play_from` each hand
    at least as good as that one.

    >>> round(house_edge().ante_play, 8)
    0.03372981
    """
    paytable = _read_paytable(paytable)
    scores, nets = _showdowns()
    # A bonus never changes the best play: every hand that earns one is played without it.
    plays = (
        nets > -_DEALER_HANDS if play_from is None else scores >= _evaluator().evaluate(play_from)
    )
    ante_play = Fraction(int(np.where(plays, nets, -_DEALER_HANDS).sum()))
    pair_plus = Fraction()
    worst_played = int(scores[plays].min())
    classes = _evaluator().classes()
    for hands in classes:
        # Through text, so that a payout of 0.1 counts as a tenth.
        bonus, side_bet = (Fraction(str(pays)) for pays in _bonuses(hands.score, paytable))
        ante_play += bonus * hands.count * _DEALER_HANDS * (hands.score >= worst_played)
        pair_plus += side_bet * hands.count
    return HouseEdge(
        paytable=paytable,
        play_from=classes[worst_played - 1].example,
        deals=_HANDS * _DEALER_HANDS,
        played=int(plays.sum()) * _DEALER_HANDS,
        ante_play_net=_plain(ante_play),
        hands=_HANDS,
        pair_plus_net=_plain(pair_plus),
    )


def _plain(amount: Fraction) -> float:
    return int(amount) if amount.denominator == 1 else float(amount)
