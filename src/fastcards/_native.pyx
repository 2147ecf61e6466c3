"""Native kernels on rows of cards. Their twins in _pure.py say what each does."""

cimport numpy as cnp
from libc.stdint cimport uint8_t, uint64_t

from fastcards._buffers cimport follow_simd_setting, readable, writable

cnp.import_array()
follow_simd_setting()


cdef extern from "fastcards/rows.h" nogil:
    ctypedef struct fc_int_rows:
        const char *data
        size_t rows, width
        Py_ssize_t row_stride, card_stride
        int item_size, is_signed

    void fc_narrow(fc_int_rows rows, uint8_t *out)
    void fc_sort_rows(const uint8_t *rows, size_t count, size_t width, const uint8_t *ranking,
                      uint8_t *out)


cdef bytes NOT_CARDS = bytes(range(54, 64))


def narrow(cnp.ndarray rows not None, cnp.ndarray out not None):
    if cnp.PyArray_NDIM(rows) != 2 or not cnp.PyArray_ISINTEGER(rows):
        raise TypeError("narrow needs a two-dimensional integer array")
    cdef fc_int_rows source
    source.data = cnp.PyArray_BYTES(rows)
    source.rows, source.width = cnp.PyArray_DIM(rows, 0), cnp.PyArray_DIM(rows, 1)
    source.row_stride = cnp.PyArray_STRIDE(rows, 0)
    source.card_stride = cnp.PyArray_STRIDE(rows, 1)
    source.item_size = cnp.PyArray_ITEMSIZE(rows)
    source.is_signed = cnp.PyArray_ISSIGNED(rows)
    cdef uint8_t *target = writable(out, source.rows * source.width)
    with nogil:
        fc_narrow(source, target)


def sort_rows(cnp.ndarray rows not None, Py_ssize_t width, bytes ranking, cnp.ndarray out not None):
    cdef uint64_t listed = 0
    cdef uint8_t card
    for card in ranking:
        listed |= <uint64_t>1 << min(card, 63)
    if len(ranking) != 54 or listed != (<uint64_t>1 << 54) - 1:
        raise ValueError("a ranking lists each card once")
    if width < 1:
        return
    ranking += NOT_CARDS
    cdef const uint8_t *low_to_high = ranking
    cdef Py_ssize_t count = cnp.PyArray_SIZE(rows) // width
    cdef const uint8_t *source = readable(rows, count * width)
    cdef uint8_t *target = writable(out, count * width)
    with nogil:
        fc_sort_rows(source, count, width, low_to_high, target)
