"""fastcards simulate"""

from typing import Annotated

import typer

import fastcards
from fastcards.cli._commands import (
    PlayersOption,
    SeedOption,
    StartOption,
    ThreadsOption,
    count_option,
)
from fastcards.cli._long_work import LongWork
from fastcards.cli._output import Output, backend_name
from fastcards.cli._three_card import Game, register_presets
from fastcards.three_card._simulation import by_name


def simulate(
    game: Game,
    output: Output,
    players: PlayersOption = 5,
    games: Annotated[int, count_option("How many games to deal.")] = 1_000_000,
    seed: SeedOption = None,
    start: StartOption = 0,
    threads: ThreadsOption = None,
) -> None:
    """Deal random games, and count categories, wins and ties."""
    evaluator = game.evaluator
    work = LongWork(
        lambda progress: evaluator.simulate(
            games, players, seed=seed, start=start, threads=threads, progress=progress
        )
    )
    run, counts = work.result, evaluator.frequencies()
    exact = {category: count / sum(counts.values()) for category, count in counts.items()}
    speed = run.hands / work.seconds
    if output.as_json:
        timing = {"backend": fastcards.BACKEND, "seconds": work.seconds, "hands_per_second": speed}
        output.json({"game": game.name, **run.to_dict(), "probabilities": by_name(exact), **timing})
    else:
        shares = (run.frequencies, exact, run.frequency_stderr)
        output.table(
            ("category", ">hands", ">frequency", ">exact", ">stderr"),
            [
                (c.label(output.lang), run.categories[c], *(f"{share[c]:.4%}" for share in shares))
                for c in reversed(evaluator.order)
            ],
        )
        rates = ([f"{rate:.4%}" for rate in column] for column in (run.win_rates, run.win_stderr))
        output.table(
            (">seat", ">wins", ">ties", ">win rate", ">stderr"),
            zip(range(players), run.wins, run.ties, *rates, strict=True),
        )
        output.facts(
            {
                "game": game.name,
                "games": run.games,
                "seed": str(run.seed),
                "start": run.start,
                "backend": backend_name(),
                "seconds": f"{work.seconds:.3f}",
                "hands per second": round(speed),
            }
        )
    work.exit_if_interrupted("--games")


def register(app: typer.Typer, game: str | None) -> None:
    register_presets(app, "simulate", game, simulate, "--players 5 --games 100_000_000")
