"""The kernels for hands of thirteen, from the backend in use."""

from typing import TYPE_CHECKING

from fastcards._backend import NATIVE

if TYPE_CHECKING or NATIVE:
    from fastcards.bridge._native import find_deals, measure_hands
else:
    from fastcards.bridge._pure import find_deals, measure_hands

__all__ = ["find_deals", "measure_hands"]
