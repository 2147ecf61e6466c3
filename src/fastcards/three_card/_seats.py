"""Reading the hands of a whole table."""

from collections.abc import Iterable
from typing import Any

from fastcards._cards import NO_CARD, Cards
from fastcards._errors import CardError
from fastcards._hands import check_cards, in_seat, list_seats, read_hand
from fastcards.dealing._checks import read_table


def read_seats(hands: Any, size: int, deck: range) -> list[Cards | None]:
    """A whole hand for each seat, or None where it has folded, with no card in two seats."""
    given = list_seats(hands)
    read_table(len(given), size, len(deck))
    seats: list[Cards | None] = []
    seen: list[int] = []
    for seat, hand in enumerate(given):
        try:
            cards = None if hand is None else read_hand(hand, size, deck)
            seen += cards or ()
            check_cards(seen, deck, distinct=True)
        except CardError as error:
            raise in_seat(seat, error) from None
        seats.append(cards)
    return seats


def check_deal(deal: list[list[int]], active: Iterable[bool], deck: range) -> None:
    """One row of `winners_many`, where a seat that has folded may hold NO_CARD."""
    seen: list[int] = []
    for seat, (hand, plays) in enumerate(zip(deal, active, strict=True)):
        seen += [int(card) for card in hand if plays or card != NO_CARD]
        try:
            check_cards(seen, deck, distinct=True)
        except CardError as error:
            raise in_seat(seat, error) from None
