"""Checks that time is linear and memory flat at ten times the size: python benchmarks/scaling.py

Each size runs in a process of its own, whose peak memory is read from the system. POSIX only.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

import fastcards as fc
from fastcards import blackjack, bridge, doudizhu, poker, three_card
from fastcards.cli import main as command

Run = Callable[[], object]
SLOWEST, MOST_GROWTH = 1.5, 16e6  # of the time for one item; in bytes
FOLDER = tempfile.TemporaryDirectory()


def batch(evaluate_many: Callable[..., object], cards: int, count: int) -> Run:
    """The caller's arrays are made first, and so are not counted as growth."""
    hands, out = fc.Dealer().deal(count, 1, cards)[:, 0], np.ones(count, np.uint16)
    return partial(evaluate_many, hands, out=out)


def shuffles(count: int) -> Run:
    return partial(fc.Dealer().shuffle, count, out=np.ones((count, 52), np.uint8))


def ranked_file(count: int) -> Run:
    path = Path(FOLDER.name, "hands.txt")
    lines = "".join(f"{fc.format_cards(hand)}\n" for hand in fc.Dealer().deal(10_000, 1, 3)[:, 0])
    with path.open("w") as file:
        file.writelines([lines] * (count // 10_000))
    return partial(command, ["rank", "zhajinhua", "--file", str(path), "--output", os.devnull])


def long_work(function: Callable[..., object], *first: object) -> Callable[[int], Run]:
    return lambda count: partial(function, *first, count, threads=1)


def rare_deals(tries: int) -> None:
    try:
        bridge.deal(1000, north=bridge.Want(hcp=(30, 37)), max_tries=tries, threads=1)
    except fc.LimitError:
        return
    raise RuntimeError("the search ended early")


WORK: dict[str, tuple[Callable[[int], Run], int]] = {
    "three-card batch": (partial(batch, three_card.evaluate_many, 3), 20_000_000),
    "seven-card batch": (partial(batch, poker.evaluate_many, 7), 10_000_000),
    "52-card shuffle": (shuffles, 2_000_000),
    "five-player game": (long_work(three_card.simulate), 20_000_000),
    "hold'em game": (long_work(poker.simulate), 4_000_000),
    "blackjack round": (long_work(blackjack.simulate, blackjack.Rules(penetration=0.75)), 10**7),
    "Dou Dizhu game": (long_work(doudizhu.simulate), 40_000),
    "bridge deal tried": (lambda tries: partial(rare_deals, tries), 4_000_000),
    "`rank --file` line": (ranked_file, 500_000),
}


def peak_bytes() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (
        1 if sys.platform == "darwin" else 1024
    )


def measure(name: str, count: int) -> None:
    run, seconds = WORK[name][0](count), []
    before = peak_bytes()
    for _ in range(4):
        began = time.perf_counter()
        run()
        seconds.append(time.perf_counter() - began)
    print(min(seconds) / count, peak_bytes() - before)


def main() -> int:
    print("| Work | Count | Time for one | At ten times | Memory added | At ten times |")
    print("|---|--:|--:|--:|--:|--:|")
    holds = True
    for name, (_, count) in WORK.items():
        (short, small), (long, large) = (
            map(float, subprocess.check_output([sys.executable, __file__, name, str(n)]).split())
            for n in (count, 10 * count)
        )
        holds &= long <= SLOWEST * short and large <= small + MOST_GROWTH
        times = (f"{seconds * 1e9:,.{2 if seconds < 1e-8 else 0}f} ns" for seconds in (short, long))
        cells = (name, f"{count:,}", *times, f"{small / 1e6:.1f} MB", f"{large / 1e6:.1f} MB")
        print("|", " | ".join(cells), "|", flush=True)
    return 0 if holds else 1


if __name__ == "__main__":
    sys.exit(measure(sys.argv[1], int(sys.argv[2])) if sys.argv[1:] else main())
