"""The dealing kernels, from the backend in use."""

from typing import TYPE_CHECKING

from fastcards._backend import NATIVE

if TYPE_CHECKING or NATIVE:
    from fastcards.dealing._native import DeckCore, chacha_block, deal_rows
else:
    from fastcards.dealing._pure import DeckCore, chacha_block, deal_rows

__all__ = ["DeckCore", "chacha_block", "deal_rows"]
