"""fastcards deal"""

from typing import Annotated, Any

import typer

import fastcards
from fastcards._arguments import read_int
from fastcards._results import SpanResult
from fastcards.cli._commands import PlayersOption, SeedOption, StartOption, count_option
from fastcards.cli._output import Output
from fastcards.cli._three_card import HAND_HEADINGS, Game, hand_data, hand_rows, register_presets

_MOST_DEALS = 10_000


def deal(
    game: Game,
    output: Output,
    players: PlayersOption = 5,
    count: Annotated[int, count_option(f"How many deals, up to {_MOST_DEALS:,}.")] = 1,
    seed: SeedOption = None,
    start: StartOption = 0,
) -> None:
    """Deal a game, and show each player's hand and the winners."""
    evaluator = game.evaluator
    dealer = fastcards.Dealer(seed, evaluator.deck, start)
    dealt = dealer.deal(
        read_int("count", count, 0, _MOST_DEALS), players, evaluator.rules.hand_size
    )
    deals: list[dict[str, Any]] = [
        {
            "deal": number,
            "hands": [hand_data(evaluator, hand, output) for hand in hands],
            "winners": evaluator.winners(hands),
        }
        for number, hands in enumerate(dealt.tolist(), start)
    ]
    if output.as_json:
        span = SpanResult(seed=dealer.seed, start=start, stop=dealer.position).to_dict()
        output.json({"game": game.name, **span, "rules": evaluator.rules.to_dict(), "deals": deals})
        return
    output.table(
        (">deal", *HAND_HEADINGS),
        [
            ("" if seat else each["deal"], *row)
            for each in deals
            for seat, row in enumerate(hand_rows(each["hands"], each["winners"], output))
        ],
    )
    output.facts({"game": game.name, "seed": str(dealer.seed)})


def register(app: typer.Typer, game: str | None) -> None:
    register_presets(app, "deal", game, deal, "--players 5 --seed 7")
