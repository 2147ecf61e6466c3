"""Who wins a showdown, given each seat's place."""

from collections.abc import Sequence
from typing import NamedTuple

FOLDED = 0


class Upset(NamedTuple):
    """The 2-3-5 rule, which no score can hold: the places of 2-3-5, and of the trips it beats."""

    special: range
    beaten: range
    takes_pot: bool


def pick_winners(places: Sequence[int], upset: Upset | None) -> tuple[int, ...]:
    if (
        upset
        and any(place in upset.special for place in places)
        and any(place in upset.beaten for place in places)
    ):
        if upset.takes_pot:
            places = [place if place in upset.special else FOLDED for place in places]
        else:
            places = [FOLDED if place in upset.beaten else place for place in places]
    best = max(places)
    return tuple([seat for seat, place in enumerate(places) if place == best != FOLDED])
