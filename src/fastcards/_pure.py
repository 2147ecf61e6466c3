"""Pure twins of the kernels on rows of cards."""

from fastcards._cards import CardArray, IntArray

OUT_OF_RANGE = 254


def narrow(rows: IntArray, out: CardArray) -> None:
    """Copies integers to bytes. One that does not fit becomes a byte that is no card."""
    values = rows.ravel().tolist()
    out.flat[:] = [value if 0 <= value <= 255 else OUT_OF_RANGE for value in values]


def sort_rows(rows: CardArray, width: int, ranking: bytes, out: CardArray) -> None:
    """Sorts each row from high to low. `ranking` lists the 54 cards from low to high."""
    if width:
        for row, result in zip(rows.reshape(-1, width), out.reshape(-1, width), strict=True):
            result[:] = sorted(row.tolist(), key=ranking.index, reverse=True)
