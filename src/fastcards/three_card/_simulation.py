"""Random games and their counts."""

from dataclasses import dataclass
from typing import Any, ClassVar

from fastcards._exported import exported
from fastcards._results import SpanResult, standard_error, text_table
from fastcards._runner import Counts
from fastcards.three_card._category import Category, json_name
from fastcards.three_card._games import Games
from fastcards.three_card._ranking import category_order
from fastcards.three_card._rules import Rules


@exported("fastcards.three_card")
@dataclass(frozen=True, kw_only=True)
class Simulation(SpanResult):
    """The counts of `simulate`: hands by category, and each seat's pots won alone and shared."""

    rules: Rules
    players: int
    categories: dict[Category, int]
    wins: tuple[int, ...]
    ties: tuple[int, ...]

    _COUNTS: ClassVar[tuple[str, ...]] = ("categories", "wins", "ties")

    @property
    def games(self) -> int:
        return self.stop - self.start

    @property
    def hands(self) -> int:
        return self.games * self.players

    @property
    def frequencies(self) -> dict[Category, float]:
        """Each category's share of the hands."""
        return {category: n / max(self.hands, 1) for category, n in self.categories.items()}

    @property
    def frequency_stderr(self) -> dict[Category, float]:
        """Standard errors that treat the hands of a game as independent, as they nearly are."""
        return {
            category: standard_error(n, n, self.hands) for category, n in self.categories.items()
        }

    @property
    def win_rates(self) -> tuple[float, ...]:
        """Each seat's share of games won alone."""
        return tuple([wins / max(self.games, 1) for wins in self.wins])

    @property
    def win_stderr(self) -> tuple[float, ...]:
        return tuple([standard_error(wins, wins, self.games) for wins in self.wins])

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {
            "rules": self.rules.to_dict(),
            "players": self.players,
            "games": self.games,
            "hands": self.hands,
            "categories": by_name(self.categories),
            "frequencies": by_name(self.frequencies),
            "frequency_stderr": by_name(self.frequency_stderr),
            "wins": list(self.wins),
            "ties": list(self.ties),
            "win_rates": list(self.win_rates),
            "win_stderr": list(self.win_stderr),
        }

    def __str__(self) -> str:
        frequencies, errors = self.frequencies, self.frequency_stderr
        categories = [
            (c.label(), f"{self.categories[c]:,}", f"{frequencies[c]:.4%}", f"{errors[c]:.4%}")
            for c in reversed(category_order(self.rules))
        ]
        seats = [
            (seat, f"{wins:,}", f"{ties:,}")
            for seat, (wins, ties) in enumerate(zip(self.wins, self.ties, strict=True))
        ]
        return "\n\n".join(
            [
                f"{self.games:,} games of {self.players} players, from deal {self.start:,}",
                text_table([("category", "hands", "frequency", "stderr"), *categories]),
                text_table([("seat", "wins", "ties"), *seats]),
            ]
        )


def by_name(values: dict[Category, Any]) -> dict[str, Any]:
    return {json_name(category): value for category, value in values.items()}


class SimulationJob(Games):
    def result(self, start: int, stop: int, counts: Counts) -> Simulation:
        pots = self.pots(counts)
        return Simulation(
            seed=self.seed,
            start=start,
            stop=stop,
            rules=self.rules,
            players=len(self.hands),
            categories=dict(zip(Category, counts, strict=False)),
            wins=tuple([shares[0] for shares in pots]),
            ties=tuple([sum(shares[1:]) for shares in pots]),
        )
