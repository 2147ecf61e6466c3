"""fastcards equity"""

import math
from typing import Annotated

import typer

from fastcards.cli._commands import (
    SeedOption,
    StartOption,
    ThreadsOption,
    add_games,
    count_option,
)
from fastcards.cli._long_work import LongWork
from fastcards.cli._output import Output
from fastcards.cli._three_card import Game, for_presets, read_hand_arguments


def equity(
    game: Game,
    output: Output,
    hands: Annotated[list[str], typer.Argument(help="The known cards of one seat in each.")],
    opponents: Annotated[
        int | None, typer.Option(help="Random hands. By default 1 for a lone seat, else 0.")
    ] = None,
    dead: Annotated[str, typer.Option(help="Cards that nobody can hold.")] = "",
    trials: Annotated[int | None, count_option("Sample this many deals.")] = None,
    exact: Annotated[bool, typer.Option("--exact", help="Count every possible deal.")] = False,
    seed: SeedOption = None,
    start: StartOption = 0,
    threads: ThreadsOption = None,
) -> None:
    """Work out each seat's chance of winning and its share of the pot."""
    work = LongWork(
        lambda progress: game.evaluator.equity(
            read_hand_arguments(hands, game.evaluator.rules.hand_size, most=1),
            opponents,
            dead,
            trials,
            exact or None,
            seed=seed,
            start=start,
            threads=threads,
            progress=progress,
        )
    )
    odds = work.result
    if output.as_json:
        output.json({"game": game.name, **odds.to_dict()})
    else:
        columns = (
            range(len(odds.hands)),
            [output.cards(hand) or output.word("random") for hand in odds.hands],
            odds.wins,
            odds.ties,
            ["" if odds.method == "cut short" else f"{share:.4%}" for share in odds.equity],
            ["" if math.isnan(error) else f"{error:.4%}" for error in odds.stderr],
        )
        output.table(
            (">seat", "cards", ">wins", ">ties", ">equity", ">stderr"), zip(*columns, strict=True)
        )
        facts = {"game": game.name, "deals": odds.total, "method": output.word(odds.method)}
        output.facts(facts if odds.seed is None else facts | {"seed": str(odds.seed)})
    work.exit_if_interrupted("--trials")


def register(app: typer.Typer, game: str | None) -> None:
    games = for_presets(equity, '"As Kd 9c" --opponents 4')
    add_games(app, "equity", "Work out each seat's share of the pot.", games, game)
