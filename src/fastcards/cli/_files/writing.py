"""Writes blocks of rows as CSV or JSON Lines."""

import json
import re
from collections.abc import Callable, Sequence
from json.encoder import encode_basestring
from typing import Any, BinaryIO, NamedTuple

import numpy as np

from fastcards.cli._files import names
from fastcards.cli._files.cells import is_number
from fastcards.cli._files.judges import ABSENT, Values
from fastcards.cli._output import note, printable


class Numbers(NamedTuple):
    """A column of integers of any size."""

    values: Sequence[int]


Column = Sequence[str] | Values | Numbers
_SIGNS = "=+-@＝＋－＠"
_FORMULA = re.compile(f"[\t\r]|\\s*[{re.escape(_SIGNS)}].", re.DOTALL)
_NEEDS_QUOTES = re.compile('[,"\n\r]')


class Writer:
    def __init__(self, file: BinaryIO, form: str, headings: Sequence[str], raw: bool) -> None:
        self._file, self._is_json, self._raw = file, form == "jsonl", raw
        self._is_terminal = file.isatty()
        self._escaped = 0
        if self._is_json:
            keys = [f"{encode_basestring(key)}: " for key in names.unique(headings)]
            self._joints = ["{" + keys[0], *(f", {key}" for key in keys[1:]), "}\n"]
        else:
            self._joints = ["", *[","] * (len(headings) - 1), "\n"]
            self.write([[heading] for heading in headings])

    def write(self, columns: Sequence[Column], objects: Sequence[str] | None = None) -> None:
        """`objects` are JSON texts that stand for the first of the columns, and are added to."""
        joints, cells = self._joints, [self._cells(column) for column in columns]
        if objects is not None:
            joints = ["", *joints[-1 - len(cells) :]]
            cells.insert(0, [text[:-1].rstrip() for text in objects])
        step = 2 * len(cells) + 1
        parts = [part for joint in joints for part in (joint, "")][:step] * len(cells[0])
        for place, column in enumerate(cells):
            parts[2 * place + 1 :: step] = column
        text = "".join(parts)
        if self._is_terminal:
            text = "\n".join(map(printable, text.split("\n")))
        data = memoryview(text.encode("utf-8", "backslashreplace"))
        while data:  # unbuffered, a pipe may take only part
            data = data[self._file.write(data) :]

    def finish(self) -> None:
        if self._escaped:
            note(
                f"{self._escaped:,} cell{'s' * (self._escaped > 1)} that a spreadsheet would run "
                "as a formula escaped with a leading '; --raw turns that off"
            )

    def _cells(self, column: Column) -> Sequence[str]:
        if isinstance(column, Numbers):
            return list(map(str, column.values))
        if not isinstance(column, Values):
            return [*map(encode_basestring, column)] if self._is_json else self._csv_cells(column)
        numbers, places = _distinct(column.numbers)
        values = [None if number == ABSENT else column.meaning(number) for number in numbers]
        text_of: Callable[[Any], str] = _json_text if self._is_json else _csv_text
        texts = list(map(text_of, values))
        if not self._is_json and any(isinstance(value, list) for value in values):
            return self._csv_cells(np.array(texts, object)[places].tolist())
        cells: list[str] = np.array(texts, object)[places].tolist()
        return cells

    def _csv_cells(self, cells: Sequence[str]) -> Sequence[str]:
        whole = "".join(cells)
        if not self._raw and any(sign in whole for sign in _SIGNS + "\t\r"):
            risky = {c for c in set(cells) if _FORMULA.match(c) and not is_number(c)}
            self._escaped += sum(map(risky.__contains__, cells)) if risky else 0
            cells = [f"'{cell}" if cell in risky else cell for cell in cells] if risky else cells
        if any(mark in whole for mark in ',"\n\r'):
            search = _NEEDS_QUOTES.search
            cells = ['"' + c.replace('"', '""') + '"' if search(c) else c for c in cells]
        return cells


def _distinct(numbers: Any) -> tuple[list[int], Any]:
    """As np.unique with its inverse, but without sorting where the numbers are small."""
    if numbers.max() >= 1 << 16:
        distinct, places = np.unique(numbers, return_inverse=True)
        return distinct.tolist(), places
    shifted = numbers.astype(np.intp) - ABSENT
    is_used = np.bincount(shifted) > 0
    return (np.flatnonzero(is_used) + ABSENT).tolist(), (np.cumsum(is_used) - 1)[shifted]


def _json_text(value: object) -> str:
    return str(value) if type(value) is int else json.dumps(value, ensure_ascii=False)


def _csv_text(value: object) -> str:
    if isinstance(value, list):
        return " & ".join(value)
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
