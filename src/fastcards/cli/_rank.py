"""fastcards rank"""

from typing import Annotated

import typer

from fastcards import CardError
from fastcards._hands import in_seat
from fastcards.cli._commands import add_games
from fastcards.cli._output import Output
from fastcards.cli._three_card import (
    HAND_HEADINGS,
    Game,
    for_presets,
    hand_data,
    hand_rows,
    read_hand_arguments,
)


def rank(
    game: Game,
    output: Output,
    hands: Annotated[list[str], typer.Argument(help="One hand in each argument.")],
) -> None:
    """Score hands. If they share no card, name the winners too."""
    evaluator = game.evaluator
    seats = read_hand_arguments(hands, evaluator.rules.hand_size)
    ranked = []
    for seat, hand in enumerate(seats):
        try:
            ranked.append(hand_data(evaluator, hand, output))
        except CardError as error:
            raise in_seat(seat, error) from None
    cards = [card for hand in seats for card in hand]
    is_a_table = len(seats) > 1 and len(set(cards)) == len(cards)
    winners = evaluator.winners(seats) if is_a_table else None
    if output.as_json:
        rules = evaluator.rules.to_dict()
        output.json({"game": game.name, "rules": rules, "hands": ranked, "winners": winners})
    else:
        output.table(HAND_HEADINGS, hand_rows(ranked, winners or (), output))


def register(app: typer.Typer, game: str | None) -> None:
    add_games(app, "rank", "Score hands.", for_presets(rank, '"As Kd 9c" "2s 2d Tc"'), game)
