"""The speed table as a pytest-benchmark suite: pytest benchmarks"""

from collections.abc import Callable
from typing import Any

import pytest
from workloads import CORE_ROWS, ODDS, OTHER_ROWS, RULE_ROWS, Row, Work

Timed = Callable[[Work], None]


@pytest.mark.parametrize("side", ["ours", "baseline"])
@pytest.mark.parametrize("row", CORE_ROWS + OTHER_ROWS, ids=lambda row: row.name)
def test_beside_baseline(benchmark: Any, timed: Timed, row: Row, side: str) -> None:
    benchmark.group = f"{row.name} against {row.baseline_name}"
    timed(getattr(row, side)())


@pytest.mark.parametrize("row", RULE_ROWS, ids=lambda row: row.name)
def test_house_rules(benchmark: Any, timed: Timed, row: Row) -> None:
    benchmark.group = f"house rules: {row.name.partition(',')[0]}"
    timed(row.ours())


@pytest.mark.parametrize("name", ODDS)
def test_odds(benchmark: Any, timed: Timed, name: str) -> None:
    benchmark.group = "odds"
    timed(ODDS[name][0]())
