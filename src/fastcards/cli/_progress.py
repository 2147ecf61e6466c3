"""A progress bar on a terminal."""

import sys
import time
from contextlib import ExitStack
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

_QUIET_SECONDS = 0.4  # shorter work shows nothing, and so does not load rich


class ProgressBar(ExitStack):
    def __init__(self, hidden: bool = False) -> None:
        super().__init__()
        self._is_wanted = not hidden and sys.stderr.isatty()
        self._began = time.perf_counter()
        self._bar: Progress | None = None

    def show(self, share: float | None, text: str = "") -> None:
        """`share` is None where the end is not known."""
        if not self._bar:
            if not self._is_wanted or time.perf_counter() - self._began < _QUIET_SECONDS:
                return
            from rich.console import Console
            from rich.progress import Progress

            console = Console(stderr=True, markup=False, emoji=False)
            bar = Progress(console=console, transient=True, redirect_stdout=False)
            bar.add_task(text, total=None if share is None else 1, completed=0)
            self._bar = self.enter_context(bar)
        self._bar.update(self._bar.task_ids[0], completed=share, description=text)
