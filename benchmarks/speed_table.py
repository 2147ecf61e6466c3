"""Prints the speed table as measured: python benchmarks/speed_table.py

Exits with status 1 if a row is short of its "must". Needs the `peers` extra.
"""

import argparse
import os
import platform
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from rows import Alone, Row, Work
from sections import ALONE, COMPARED

import fastcards as fc

SECONDS_PER_SAMPLE = 0.02
NARROWER = {"avx2": "avx2", "portable": "off"}  # sections, with their FASTCARDS_SIMD


def seconds_per_item(work: Work) -> float:
    runs, began = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - began) < SECONDS_PER_SAMPLE:
        work.run()
        runs += 1
    return elapsed / (runs * work.items)


def measure(works: list[Work], rounds: int) -> list[float]:
    """The best sample of each, since noise only adds time. The works take turns."""
    for work in works:
        work.run()
    samples = [[seconds_per_item(work) for work in works] for _ in range(rounds)]
    return [min(column) for column in zip(*samples, strict=True)]


def duration(seconds: float) -> str:
    for unit, length in (("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= length:
            return f"{seconds / length:.3g} {unit}"
    return f"{seconds / 1e-9:.3g} ns"


def times(ratio: float | None) -> str:
    if ratio is None:
        return ""
    return f"{ratio:,.0f}x" if ratio >= 100 else f"{ratio:.3g}x"


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_rows(rows: list[Row], rounds: int, portable: bool = False) -> bool:
    """Returns whether every row reached its must."""
    print_row("Work", "fastcards", "Baseline", "Its time", "Ratio", "Must", "Goal")
    print("|---|--:|---|--:|--:|--:|--:|")
    reached = True
    for row in rows:
        ours, theirs = measure([row.ours(), row.baseline()], rounds)
        must, goal = (row.portable_must, None) if portable else (row.must, row.goal)
        is_short = theirs / ours < (must or 0)
        reached &= not is_short
        ratio = times(theirs / ours) + " (short)" * is_short
        cells = (duration(ours), row.baseline_name, duration(theirs), ratio)
        print_row(row.name, *cells, times(must), times(goal))
    return reached


def print_alone(rows: list[Alone], rounds: int) -> bool:
    print_row("Work", "Time", "Must")
    print("|---|--:|--:|")
    reached = True
    for row in rows:
        (seconds,), limit = measure([row.ours()], rounds), row.most_seconds
        is_short = limit is not None and seconds > limit
        reached &= not is_short
        print_row(
            row.name, duration(seconds) + " (short)" * is_short, duration(limit) if limit else ""
        )
    return reached


def print_section(section: str, rounds: int) -> bool:
    if section in NARROWER and fc.SIMD not in (section, "portable"):
        command = [sys.executable, __file__, section, "--rounds", str(rounds), "--bare"]
        narrower = os.environ | {"FASTCARDS_SIMD": NARROWER[section]}
        return not subprocess.run(command, env=narrower).returncode
    print(f"\n### {section}\n")
    if section == "portable":
        return print_rows(
            [row for row in COMPARED["core"] if row.portable_must], rounds, portable=True
        )
    if section == "avx2":
        return print_rows([row for row in COMPARED["core"] if row.portable_must], rounds)
    if section in ALONE:
        return print_alone(ALONE[section], rounds)
    return print_rows(COMPARED[section], rounds)


def processor() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text().splitlines() if cpuinfo.exists() else []
    models = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    return models[0] if models else platform.processor() or platform.machine()


def main() -> int:
    known = [*COMPARED, *NARROWER, *ALONE]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(known)}; by default all")
    parser.add_argument("--rounds", type=int, default=30, help="samples of each piece of work")
    parser.add_argument("--bare", action="store_true", help="leave out the line on the machine")
    options = parser.parse_args()
    if unknown := set(options.sections) - set(known):
        parser.error(f"unknown section {unknown.pop()}")
    if fc.BACKEND != "native":
        parser.error("the speed table is for the native backend; `fastcards bench` times the pure")
    if not options.bare:
        versions = f"Python {platform.python_version()}, numpy {np.__version__}"
        print(f"{processor()}, {os.cpu_count()} cores, {fc.SIMD}, {versions}", flush=True)
    reached = [print_section(section, options.rounds) for section in options.sections or known]
    return 0 if all(reached) else 1


if __name__ == "__main__":
    sys.exit(main())
