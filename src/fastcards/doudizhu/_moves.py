"""Classifying, comparing and listing moves, one at a time and in batches."""

from functools import cache
from math import prod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastcards._arguments import shown
from fastcards._arrays import (
    as_bytes,
    check_room_for,
    deliver,
    output_for,
    raise_for_row,
    read_integers,
    read_rows,
)
from fastcards._cards import EVERY_CARD, NO_CARD, IntArray
from fastcards._errors import CardError
from fastcards._hands import check_cards
from fastcards._memory import FEW, check_room
from fastcards.doudizhu._counts import RANKS, text_of
from fastcards.doudizhu._kernels import kernels
from fastcards.doudizhu._layout import FEATURE_SIZE
from fastcards.doudizhu._reading import MoveLike, find_move, is_pass, read_last, read_move
from fastcards.doudizhu._tables import (
    BIDS,
    BODY_OF,
    COUNTS,
    FIRST_BOMB,
    PASS,
    CountsArray,
    Move,
    describe_move,
    outranks,
)

_NO_IDS = (str, Move, type(None))  # the other ways to name one move
_SAMPLED = 4099  # a prime, so as not to fall in step with the seats


def classify(cards: MoveLike) -> Move | None:
    """The move that some cards make, or None.

    >>> classify("33344455")
    Move(id=512, kind='airplane_solos', length=2, rank=0)
    """
    move, _ = find_move(cards)
    return None if move is None else describe_move(move)


def beats(move: MoveLike, last: MoveLike | None) -> bool:
    """Whether `move` may be played on `last`. Any move but pass may lead, on None or pass.

    >>> beats("3333", "22"), beats("333", "22")
    (True, False)
    """
    return outranks(read_move(move), read_last(last))


def ranks_of(hand: MoveLike) -> str:
    """A hand as rank text, in ascending order.

    >>> ranks_of("2s 10h 3c RJ")
    '3T2R'
    """
    return text_of(kernels.read_counts(hand))


def read_hands(hands: Any, more: int) -> CountsArray:
    """The counts of rows of cards padded with NO_CARD, or of a flat sequence of text, with room
    for `more` bytes a hand."""
    counts: CountsArray
    if _is_texts(hands):
        counts = np.empty(len(hands), np.int64)
        for row, text in enumerate(hands):
            try:
                counts[row] = kernels.read_counts(text)
            except CardError as error:
                raise CardError(f"row {row}: {error}", error.card, row) from None
        return counts
    array = read_rows(hands)
    if array.shape == (0,):
        array = array.reshape(0, 0)
    shape = array.shape[:-1]
    if (size := prod(shape)) > FEW:
        check_room_for((8 + more) * size, array)
    counts = np.empty(shape, np.int64)
    rows = as_bytes(array).reshape(size, array.shape[-1])
    bad_row = kernels.count_rows(rows, counts.reshape(-1))
    if bad_row is not None:
        raise_for_row(array, bad_row, _check_padded)
    return counts


def _is_texts(values: Any) -> bool:
    if type(values) is np.ndarray:
        is_flat = values.ndim == 1 and values.dtype.kind not in "iu"
        if is_flat:
            check_room(8 * len(values))
    else:
        is_flat = isinstance(values, list | tuple)
    return is_flat and len(values) > 0 and all(isinstance(value, str) for value in values)


def _check_padded(cards: list[int]) -> None:
    check_cards([int(card) for card in cards if card != NO_CARD], EVERY_CARD, distinct=True)


def read_ids(name: str, ids: Any, most: int, more: int = 0) -> NDArray[np.int64]:
    """A copy, so that no other thread can change what has been checked, with room for `more`
    bytes an id."""
    array: IntArray = read_integers(ids)
    if (size := array.size) > FEW:
        check_room((8 + more) * size)
    bounded = np.clip(array, -1, most + 1) if array.dtype.kind == "O" else array
    copied = np.array(bounded, np.int64, order="C")
    if size and copied.view(np.uint64).max() > most:
        row = int(np.argmax(copied.view(np.uint64) > most))
        bad = shown(int(array.flat[row]))
        raise ValueError(f"row {row}: {name} must be from 0 to {most:,}, not {bad}")
    return copied


def _read_moves(moves: Any) -> NDArray[np.int64]:
    if isinstance(moves, _NO_IDS):
        return np.array(read_last(moves), np.int64)
    is_listed = isinstance(moves, list | tuple) and any(isinstance(m, _NO_IDS) for m in moves)
    if is_listed or _is_texts(moves):
        moves = list(map(read_last, moves))
    return read_ids("a move id", moves, PASS, 6)


@cache
def _sorted_counts() -> tuple[CountsArray, NDArray[np.int32]]:
    ids = np.argsort(COUNTS[:PASS]).astype(np.int32)
    return COUNTS[ids], ids


def classify_many(hands: Any) -> NDArray[np.int32]:
    """The id of the move that each row of cards makes, or -1: (..., cards) -> (...)."""
    counts, (known, ids) = read_hands(hands, 17), _sorted_counts()
    places = np.searchsorted(known[:-1], counts)
    found = np.where(known[places] == counts, ids[places], np.int32(-1))
    if _is_texts(hands):
        found[[is_pass(text) for text in hands]] = PASS
    return found


def beats_many(moves: ArrayLike, lasts: ArrayLike | None) -> NDArray[np.bool_]:
    """`beats` for arrays of ids, which broadcast against each other."""
    mine, theirs = _read_moves(moves), _read_moves(lasts)
    if mine.size * theirs.size > FEW:
        check_room(mine.nbytes + theirs.nbytes + 3 * np.broadcast(mine, theirs).size)
    body, other = BODY_OF[mine], BODY_OF[theirs]
    is_higher = (body > other) & (
        (mine >= FIRST_BOMB) | (body // len(RANKS) == other // len(RANKS))
    )
    return np.asarray((mine != PASS) & ((theirs == PASS) | is_higher))


def legal_moves_many(
    hands: ArrayLike, last: ArrayLike | None = None
) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    """`(ids, offsets)`: the moves of hand i, in C order, are `ids[offsets[i]:offsets[i + 1]]`.

    `last` is one move for all the hands, or an id for each, with PASS for a lead.
    """
    counts, lasts = read_hands(hands, 16), _read_moves(last)
    try:
        each = np.broadcast_to(lasts, counts.shape)
    except ValueError:
        raise ValueError(
            f"last has shape {lasts.shape}, which does not fit {counts.shape}"
        ) from None
    counts, each = counts.ravel(), each.flatten()
    if len(counts) > _SAMPLED:
        # A hand has from no moves to 27,471, so only a sample can tell.
        sample, _ = kernels.list_moves(counts[::_SAMPLED].copy(), each[::_SAMPLED].copy())
        check_room(len(counts) * (24 + 6 * len(sample) // len(counts[::_SAMPLED])))
    return kernels.list_moves(counts, each)


def move_features(actions: ArrayLike, *, out: NDArray[np.int8] | None = None) -> NDArray[np.int8]:
    """The cards of each action, then which bid it is: (...) -> (..., FEATURE_SIZE)."""
    ids = read_ids("an action", actions, BIDS[-1], FEATURE_SIZE if out is None else 0)
    inputs = [actions] if isinstance(actions, np.ndarray) else []
    features = output_for(out, (*ids.shape, FEATURE_SIZE), np.int8, *inputs)
    kernels.write_features(ids.reshape(-1), features)
    return deliver(features, out)
