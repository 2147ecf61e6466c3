"""Runs long work for a command: a progress bar, a warning on the pure backend, and Ctrl-C."""

import shlex
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import TYPE_CHECKING, Generic, TypeVar

import typer

import fastcards
from fastcards._results import SpanResult

if TYPE_CHECKING:
    from rich.progress import Progress

_Result = TypeVar("_Result", bound=SpanResult)
_INTERRUPTED = 130
_QUIET_SECONDS = 0.15  # shorter work shows nothing
_LONG_SECONDS = 3


class LongWork(Generic[_Result]):
    """Calls `work` with a progress function. After Ctrl-C, `result` is what was done by then."""

    result: _Result

    def __init__(self, work: Callable[[Callable[[int, int], None]], _Result]) -> None:
        self._bar: Progress | None = None
        self._is_announced = self._is_interrupted = False
        self._total = 0
        self._began = time.perf_counter()
        with ExitStack() as self._cleanup:
            try:
                self.result = work(self._report)
            except KeyboardInterrupt as interrupt:
                if not hasattr(interrupt, "partial"):
                    raise
                self.result, self._is_interrupted = interrupt.partial, True
            self.seconds = time.perf_counter() - self._began

    def exit_if_interrupted(self, count_flag: str, done: int | None = None) -> None:
        """Call this once the result is printed. `done` is by default the length of its span."""
        if not self._is_interrupted:
            return
        result = self.result
        options = f"--start {result.stop}"
        if result.seed is None:
            options = f"--exact {options}"
        else:
            left = self._total - (result.stop - result.start if done is None else done)
            options = f"--seed {shlex.quote(str(result.seed))} {options} {count_flag} {left}"
        print(f"fastcards: interrupted; for the rest, use {options}", file=sys.stderr)
        raise typer.Exit(_INTERRUPTED)

    def _report(self, done: int, total: int) -> None:
        self._total = total
        elapsed = time.perf_counter() - self._began
        if not self._is_announced and elapsed > _QUIET_SECONDS and 0 < done < total:
            self._is_announced = True
            self._announce(elapsed * total / done)
        if self._bar:
            self._bar.update(self._bar.task_ids[0], completed=done / total)

    def _announce(self, seconds: float) -> None:
        if fastcards.BACKEND == "pure" and seconds > _LONG_SECONDS:
            print(
                f"fastcards: on the pure backend this will take about {_duration(seconds)}; "
                "Ctrl-C prints the result so far",
                file=sys.stderr,
            )
        if sys.stderr.isatty() and seconds > 1:
            from rich.console import Console
            from rich.progress import Progress

            bar = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
            bar.add_task("", total=1)
            self._bar = self._cleanup.enter_context(bar)


def _duration(seconds: float) -> str:
    for unit, length in (("days", 86_400), ("hours", 3_600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{seconds:.0f} seconds"
