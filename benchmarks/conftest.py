"""Adds hands per second to pytest-benchmark's report."""

from collections.abc import Callable
from typing import Any

import pytest
from rows import Work

_RATES = pytest.StashKey[dict[str, float]]()


@pytest.fixture
def timed(benchmark: Any, request: pytest.FixtureRequest) -> Callable[[Work], None]:
    def time_it(work: Work) -> None:
        benchmark(work.run)
        if benchmark.stats:
            rate = work.items * work.hands_per_item / benchmark.stats.stats.median
            benchmark.extra_info["hands_per_second"] = rate
            request.config.stash.setdefault(_RATES, {})[request.node.name] = rate

    return time_it


def pytest_terminal_summary(terminalreporter: Any, config: pytest.Config) -> None:
    terminalreporter.section("hands per second (a shuffle, a step or a call counts as one)")
    for name, rate in config.stash.get(_RATES, {}).items():
        terminalreporter.line(f"{rate:>18,.0f}  {name}")
