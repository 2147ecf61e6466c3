"""Prints results as tables or as JSON."""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any

import typer

import fastcards
from fastcards._arguments import LANGUAGES, read_choice
from fastcards._cards import HandLike
from fastcards._formatting import style_for
from fastcards.cli._words import translate

_NEVER_WRAP = 1000


class Output:
    """Its arguments are the options that every command has."""

    def __init__(
        self,
        as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not a table.")] = False,
        lang: Annotated[str, typer.Option(help="The language: en, zh or zh-hant.")] = "en",
    ) -> None:
        self.as_json = as_json
        self.lang = read_choice("language", lang.lower(), LANGUAGES)

    def word(self, english: str) -> str:
        return translate(english, self.lang)

    def cards(self, cards: HandLike) -> str:
        return fastcards.format_cards(cards, style_for(self.lang))

    def json(self, data: Mapping[str, Any]) -> None:
        is_unicode = (sys.stdout.encoding or "utf").lower().startswith("utf")
        print(json.dumps(data, indent=2, ensure_ascii=not is_unicode, allow_nan=False))

    def table(self, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        """A heading that starts with > is over numbers, which go to the right."""
        from rich import box
        from rich.console import Console
        from rich.table import Table

        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for heading in headings:
            side = "right" if heading.startswith(">") else "left"
            table.add_column(self.word(heading.lstrip(">")), justify=side, overflow="fold")  # type: ignore[arg-type]
        for row in rows:
            table.add_row(*map(_text, row))
        width = None if sys.stdout.isatty() else _NEVER_WRAP
        Console(markup=False, emoji=False, highlight=False, width=width).print(table)
        print()

    def facts(self, facts: Mapping[str, object]) -> None:
        """One line each, never wrapped, so that a seed can be copied."""
        from rich.cells import cell_len

        names = [self.word(name) for name in facts]
        width = max(map(cell_len, names)) + 2
        for name, value in zip(names, facts.values(), strict=True):
            print(name + " " * (width - cell_len(name)) + _text(value))


def _text(value: object) -> str:
    text = f"{value:,}" if isinstance(value, int) else str(value)
    return text if text.isprintable() else ascii(text)


def backend_name() -> str:
    return f"native ({fastcards.SIMD})" if fastcards.BACKEND == "native" else "pure"
