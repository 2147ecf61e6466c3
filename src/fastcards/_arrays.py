"""Reading and checking the arrays of a batch call."""

from collections.abc import Callable, Container, Sequence
from typing import Any, NoReturn, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastcards._arguments import is_integer
from fastcards._cards import BIG_JOKER, EVERY_CARD, Card, CardArray, IntArray
from fastcards._errors import CardError
from fastcards._hands import check_cards, is_spelled, read_cards, refuse_masked
from fastcards._kernels import narrow, sort_rows

_Scalar = TypeVar("_Scalar", bound=np.generic)
_BYTE = np.dtype(np.uint8)
_LISTS = (list, tuple, Sequence)  # the first two only because they are quicker to test for
BY_NUMBER = bytes(EVERY_CARD)


def read_integers(values: Any) -> IntArray:
    """An integer array with the values as given: of objects, if they came as Python ints."""
    if type(values) is np.ndarray and values.dtype.kind in "iu":
        return values
    if isinstance(values, bytes | bytearray | str):
        raise TypeError(f"a batch is an array of integers, not {type(values).__name__}")
    refuse_masked(values)
    array = _from_lists(values) if _is_list(values) else np.asarray(values)
    if array.dtype.kind == "O":
        for item in {type(item): item for item in array.flat}.values():
            if not is_integer(item):
                raise TypeError(f"a batch holds integers, not {type(item).__name__}")
    elif array.dtype.kind not in "iu":
        raise TypeError(f"a batch holds integers, not {array.dtype}")
    return array


def _from_lists(values: Sequence[Any]) -> IntArray:
    """Walks nested sequences itself: numpy would read True as 1, and drop the mask of a row."""
    shape, level = [len(values)], list(values)
    while level and not is_integer(level[0]):
        for row in level:
            refuse_masked(row)
            if not (row.ndim if isinstance(row, np.ndarray) else _is_list(row)):
                raise TypeError(f"a batch holds rows of integers, not {type(row).__name__}")
        for index, row in enumerate(level):
            if len(row) != len(level[0]):
                # Until the lengths agree there are no axes, so the outermost index is the row.
                place = tuple(map(int, np.unravel_index(index, shape)))
                within = f" at index {place}" if len(place) > 1 else ""
                problem = f"has length {len(row)}{within}, but the first has {len(level[0])}"
                raise CardError(f"row {place[0]} {problem}", row=place[0])
        shape.append(len(level[0]))
        level = [item for row in level for item in row]
    return np.fromiter(level, object, len(level)).reshape(shape)


def _is_list(value: object) -> bool:
    return isinstance(value, _LISTS) and not isinstance(value, str | bytes | bytearray | memoryview)


def read_rows(hands: ArrayLike, width: int | None = None) -> IntArray:
    """Integers with cards on the last axis. Their values are not checked."""
    array = read_integers(hands)
    if array.ndim == 0:
        raise TypeError("a batch has its cards on the last axis, so a lone integer is none")
    if width is not None and array.shape[-1] != width:
        if array.shape == (0,):
            return array.reshape(0, width)
        raise CardError(
            f"a hand has {width} cards, but the last axis of shape {array.shape} "
            f"holds {array.shape[-1]}"
        )
    return array


def as_bytes(array: IntArray) -> CardArray:
    """Contiguous uint8, as kernels need it. What does not fit a byte becomes no card at all."""
    if array.dtype is _BYTE and array.flags.c_contiguous:
        return array
    packed = np.empty(array.shape, np.uint8)
    if array.size:
        if array.dtype.kind == "O":
            array = np.clip(array, -1, 256).astype(np.int16)
        elif not array.dtype.isnative:
            array = array.astype(array.dtype.newbyteorder("="))
        narrow(array.reshape(-1, array.shape[-1]), packed)
    return packed


def raise_for_row(
    array: IntArray, row: int, check: Callable[[Any], object], row_axes: int = 1
) -> NoReturn:
    """Words the error for a row that a kernel has refused, by running `check` on it."""
    index = tuple(map(int, np.unravel_index(row, array.shape[:-row_axes])))
    place = f"row {row}" if len(index) < 2 else f"row {row} (index {index})"
    try:
        check(array[index].tolist())
    except CardError as error:
        raise CardError(f"{place}: {error}", error.card, row) from None
    raise CardError(f"{place} held a bad card, then changed during the call", row=row)


def raise_for_cards(array: IntArray, row: int, deck: Container[Card], distinct: bool) -> NoReturn:
    raise_for_row(array, row, lambda cards: check_cards(map(int, cards), deck, distinct=distinct))


def read_card_rows(hands: Any) -> CardArray:
    """Rows of any cards, repeats allowed. One hand in any spelling is one row."""
    if is_spelled(hands):
        return np.array(read_cards(hands), np.uint8)
    array = read_rows(hands)
    cards = as_bytes(array)
    if cards.size and cards.max() > BIG_JOKER:
        row = int(np.argmax(cards > BIG_JOKER)) // cards.shape[-1]
        raise_for_cards(array, row, EVERY_CARD, distinct=False)
    return cards


def output_for(
    out: NDArray[_Scalar] | None, shape: tuple[int, ...], dtype: type[_Scalar], *inputs: IntArray
) -> NDArray[_Scalar]:
    """Checks `out` and returns an array that kernels can fill; pass that on to `deliver`."""
    if out is None:
        return np.empty(shape, dtype)
    refuse_masked(out)
    if not isinstance(out, np.ndarray) or out.dtype != dtype:
        found = out.dtype if isinstance(out, np.ndarray) else type(out).__name__
        raise TypeError(f"out must be an array of {np.dtype(dtype)}, not {found}")
    if out.shape != shape:
        raise ValueError(f"out must have shape {shape}, not {out.shape}")
    if not out.flags.writeable:
        raise ValueError("out is read-only")
    if any(np.shares_memory(out, source) for source in inputs):
        raise ValueError("out overlaps the input")
    return np.asarray(out) if out.flags.carray else np.empty(shape, dtype)


def deliver(filled: NDArray[_Scalar], out: NDArray[_Scalar] | None) -> NDArray[_Scalar]:
    if out is None:
        return filled
    if not out.flags.carray:
        out[...] = filled
    return out


def sorted_by(ranking: bytes, cards: CardArray) -> CardArray:
    """Rows of good cards from high to low, where `ranking` lists the cards from low to high."""
    result = np.empty(cards.shape, np.uint8)
    sort_rows(as_bytes(cards), cards.shape[-1], ranking, result)
    return result


def sort_hands(hands: ArrayLike, *, out: CardArray | None = None) -> CardArray:
    """Sorts the cards of each hand from high to low, into a new uint8 array or `out`.

    >>> sort_hands([[3, 51, 20], [0, 53, 1]]).tolist()
    [[51, 20, 3], [53, 1, 0]]
    """
    cards = read_card_rows(hands)
    result = output_for(
        out, cards.shape, np.uint8, hands if isinstance(hands, np.ndarray) else cards
    )
    sort_rows(cards, cards.shape[-1], BY_NUMBER, result)
    return deliver(result, out)
