"""The speed table as a pytest-benchmark suite: pytest benchmarks"""

from collections.abc import Callable
from typing import Any

import pytest
from rows import Alone, Row, Work
from sections import ALONE, COMPARED

Timed = Callable[[Work], None]


def cases(sections: dict[str, list[Any]]) -> list[Any]:
    return [
        pytest.param(section, row, id=f"{section}: {row.name}")
        for section, rows in sections.items()
        for row in rows
    ]


@pytest.mark.parametrize("side", ["ours", "baseline"])
@pytest.mark.parametrize(("section", "row"), cases(COMPARED))
def test_beside_baseline(benchmark: Any, timed: Timed, section: str, row: Row, side: str) -> None:
    benchmark.group = f"{section}: {row.name} against {row.baseline_name}"
    timed(getattr(row, side)())


@pytest.mark.parametrize(("section", "row"), cases(ALONE))
def test_alone(benchmark: Any, timed: Timed, section: str, row: Alone) -> None:
    benchmark.group = section
    timed(row.ours())
