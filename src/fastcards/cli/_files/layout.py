"""Which columns hold whose cards: as --columns says, or by a guess where one is safe."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from fastcards.cli._files import names
from fastcards.cli._files.cells import CardReader, is_number
from fastcards.cli._files.judges import Judge
from fastcards.cli._files.table import Block, Table, quoted

_Group = tuple[int, ...]
_MOST_SEATS = 60
_NOT_SEATS = ("best five", "kitty")


class Layout(NamedTuple):
    seats: list[_Group]  # the columns of each
    board: _Group


class _Column(NamedTuple):
    place: int
    name: str
    size: int  # how many cards most of its cells hold
    is_single: bool  # no more than a card in a cell, but for slips
    share: float  # of its cells that are meant as cards
    is_numbers: bool  # so that it may be a count or a bet


def _study(place: int, name: str, cells: Sequence[str], reader: CardReader) -> _Column:
    filled = Counter(cell for cell in cells if cell.strip())
    meant = {cell: count for cell, count in filled.items() if reader.is_meant_as_cards(cell)}
    sizes: Counter[int] = Counter()
    for cell, count in meant.items():
        sizes[reader.size(cell) or 0] += count
    del sizes[0]
    size = max(sizes, key=sizes.__getitem__, default=0)
    is_single = size == 1 and 10 * (sizes.total() - sizes[1]) <= sizes.total() + 5
    share = sum(meant.values()) / max(filled.total(), 1)
    return _Column(place, name, size, is_single, share, all(map(is_number, meant)))


def choose_layout(
    table: Table, sample: Block, reader: CardReader, judge: Judge, picks: str | None
) -> Layout:
    columns = [
        _study(place, name, cells, reader)
        for place, (name, cells) in enumerate(zip(table.names, sample.columns, strict=True))
    ]
    try:
        layout = _picked(picks, columns, judge) if picks else _guessed(columns, sample, judge)
    except _UnsafeGuess as error:
        example = f"; {table.unit} {sample.numbers[0]} is {quoted(sample.texts[0])}"
        raise ValueError(f"{error}{example}") from None
    if len(layout.seats) > _MOST_SEATS:
        raise ValueError(f"a row has at most {_MOST_SEATS} seats, not {len(layout.seats)}")
    return layout


class _UnsafeGuess(ValueError):
    pass


def _unsafe(cause: str, columns: Sequence[_Column]) -> _UnsafeGuess:
    listed = ", ".join(quoted(c.name) if c.name else str(c.place + 1) for c in columns[:12])
    return _UnsafeGuess(
        f"{cause.format(listed)}; say which are whose, as in --columns 2,3 or --columns 1-3,4-6"
    )


def _places(columns: Sequence[_Column]) -> _Group:
    return tuple([column.place for column in columns])


def _board_among(columns: Sequence[_Column], judge: Judge) -> list[_Column]:
    """A turn may be a count, and a flop a yes or no."""
    return [c for c in columns if judge.takes_board and names.is_board(c.name) and c.share >= 0.5]


def _picked(picks: str, columns: list[_Column], judge: Judge) -> Layout:
    groups: list[list[_Column]] = []
    board: list[_Column] = []
    for item in [picks] if _named(picks, columns) else re.split("[,，]", picks):
        key, _, value = item.partition("=")
        is_board = key.strip().lower() == "board" and value != ""
        if is_board and not judge.takes_board:
            raise ValueError("--columns: this game has no board")
        group = _find(value if is_board else item, columns)
        if is_board or (judge.takes_board and all(names.is_board(c.name) for c in group)):
            board += group
        else:
            groups.append(group)
    chosen = [column for group in (*groups, board) for column in group]
    if len(set(chosen)) < len(chosen) or not groups:
        raise ValueError("--columns names " + ("a column twice" if groups else "no hand"))
    lone = [group[0] for group in groups if len(group) == 1 and group[0].size < 2]
    if len(lone) == len(groups) and any(column.is_single for column in lone):
        size = judge.dealt if judge.dealt and len(lone) % judge.dealt == 0 else len(lone)
        size = len(lone) if not board and len(lone) in judge.sizes else size
        groups = [lone[at : at + size] for at in range(0, len(lone), size)]
    if not board and sum(column.size for column in groups[0]) not in judge.sizes:
        board = _board_among([column for column in columns if column not in chosen], judge)
    return Layout(list(map(_places, groups)), _places(board))


def _named(name: str, columns: Sequence[_Column]) -> list[_Column]:
    exact = [column for column in columns if name and column.name == name]
    return exact or [c for c in columns if c.name.strip().lower() == name.strip().lower() != ""]


def _find(item: str, columns: list[_Column]) -> list[_Column]:
    """A name, a number from 1, a run such as 2-4, or several of these joined by +."""
    if found := _named(item, columns):
        if len(found) > 1:
            raise ValueError(f"--columns: {len(found)} columns are named {item!r}; use numbers")
        return found
    if "+" in item:
        return [column for part in item.split("+") for column in _find(part, columns)]
    if run := re.fullmatch(r"\s*([0-9]{1,9})(?:-([0-9]{1,9}))?\s*", item):
        first, last = int(run[1]), int(run[2] or run[1])
        if 1 <= first <= last <= len(columns):
            return columns[first - 1 : last]
    known = "".join(f"{quoted(column.name)}, " for column in columns[:20] if column.name)
    raise ValueError(f"--columns: no column is {item!r}; there are {known}1 to {len(columns)}")


def _card_columns(columns: list[_Column], sample: Block, judge: Judge) -> list[_Column]:
    columns = [column for column in columns if names.plain(column.name) not in _NOT_SEATS]
    found = [c for c in columns if c.share >= (0.01 if names.is_hand(c.name) else 0.5)]
    sure = [column for column in found if not column.is_numbers]
    # Numbers are cards if their name says so, or if the file has nothing else.
    stems = {names.stem(column.name) for column in sure if column.is_single and column.name}
    if any(column.size > 1 for column in sure):
        found = [c for c in found if c in sure or (c.size > 1 and names.is_of_cards(c.name))]
    elif any(names.is_of_cards(column.name) for column in found):
        numbered = {names.stem(c.name) for c in found if names.plain(c.name)[-1:].isdigit()}
        found = [
            column
            for column in found
            if column in sure
            or names.stem(column.name) in stems
            or (names.is_of_cards(column.name) and (not numbered or column.name[-1].isdigit()))
        ]
    elif doubtful := [c for c in found if c not in sure]:
        if len(found) < len(columns) or any(_counts_up(sample.columns[c.place]) for c in doubtful):
            if sure and not judge.takes_ranks:
                return sure
            if len(found) > 1:
                raise _unsafe("the numbers in columns {} may or may not be cards", doubtful)
        elif any(c.name and not names.plain(c.name)[-1:].isdigit() for c in doubtful):
            raise _unsafe("the numbers in columns {} may or may not be cards", doubtful)
    # A column whose sample is empty or bad still belongs with its numbered neighbours.
    stems = {names.stem(c.name) for c in found if names.plain(c.name)[-1:].isdigit()}
    return [
        column
        for column in columns
        if column in found
        or (names.stem(column.name) in stems and names.plain(column.name)[-1:].isdigit())
        or (names.is_board(column.name) and not any(map(str.strip, sample.columns[column.place])))
    ]


def _counts_up(cells: Sequence[str]) -> bool:
    numbers = [int(cell) for cell in cells if re.fullmatch(r"\s*[0-9]{1,18}\s*", cell)]
    return len(numbers) > 2 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def _guessed(columns: list[_Column], sample: Block, judge: Judge) -> Layout:
    if len(columns) == 1 and (columns[0].share or not any(map(_is_codes, sample.columns[0]))):
        return Layout([(0,)], ())
    found = _card_columns(columns, sample, judge)
    board = [column for column in found if judge.takes_board and names.is_board(column.name)]
    found = [column for column in found if column not in board]
    if not found:
        found = [column for column in columns if names.is_hand(column.name)][:1]
        if any(_is_codes(cell) for c in found or columns for cell in sample.columns[c.place]):
            raise _UnsafeGuess(
                "no column holds cards; if they are integers, name their layout, as in "
                "--codes fastcards"
            )
        if found:
            return Layout([_places(found)], _places(board))
        if not sample.numbers:
            return Layout([(0,)], ())
        raise _UnsafeGuess("no column holds cards; name them with --columns")
    groups = _grouped(found, judge)
    sizes = [sum(max(column.size, column.is_single) for column in group) for group in groups]
    if judge.takes_board and not board and judge.dealt not in judge.sizes:
        others = [group for group, size in zip(groups, sizes, strict=True) if size != judge.dealt]
        if len(others) == 1 < len(groups) and 3 <= sizes[groups.index(others[0])] <= 5:
            board = others[0]
            groups.remove(board)
    if len(groups) > 1 and any(names.is_hand(group[0].name) for group in groups):
        # Beside a hand, a lone card is a trump or an upcard, and other cards may be anything.
        groups = [
            group
            for group in groups
            if len(group) > 1 or not group[0].is_single or names.is_of_cards(group[0].name)
        ]
        if not all(names.is_of_cards(group[0].name) for group in groups):
            raise _unsafe("columns {} all hold cards", found)
    for group in groups:
        fits = len(group) in judge.sizes or (judge.takes_board and board and len(group) <= 6)
        is_lone = len(group) == 1 and group[0].is_single and len(groups) > 1
        if (len(group) > 1 and not fits) or (
            is_lone and 1 not in judge.sizes and not judge.takes_ranks
        ):
            raise _unsafe(f"columns {{}} hold a card each, but {judge.hand_rule}", group)
    return Layout(list(map(_places, groups)), _places(board))


def _is_codes(cell: str) -> bool:
    return re.fullmatch(r"[\s\[(]*[0-9][0-9a-fx\s,;\])]*", cell.lower()) is not None


def _grouped(found: list[_Column], judge: Judge) -> list[list[_Column]]:
    """A column of hands is a seat. Columns of single cards go together by their names."""
    groups: dict[str | int, list[_Column]] = {}
    has_hands = any(column.size and not column.is_single for column in found)
    for column in found:
        is_card = column.is_single or not (column.size or has_hands)
        if has_hands and 1 in judge.sizes:
            is_card = False  # a move may be one card
        groups.setdefault(names.stem(column.name) if is_card else column.place, []).append(column)
    if not has_hands and all(len(group) == 1 for group in groups.values()):
        return [found]
    return list(groups.values())
