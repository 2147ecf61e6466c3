# cython: freethreading_compatible=True
"""Native kernels of the environments. Their twins in _pure*.py say what each does."""

cimport cython
cimport numpy as cnp
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from cpython.pycapsule cimport PyCapsule_GetPointer
from cpython.sequence cimport PySequence_Fast_GET_SIZE, PySequence_Fast_ITEMS
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from fastcards._buffers cimport (
    fc_small_int,
    follow_simd_setting,
    is_plain_sequence,
    may_change,
    readable,
    writable,
)

from fastcards.compat import _ranks

cnp.import_array()
follow_simd_setting(is_all_vectors=False)


cdef inline cnp.ndarray empty(cnp.npy_intp size, int dtype):
    return cnp.PyArray_EMPTY(1, &size, dtype, 0)


include "planes.pxi"
include "tables.pxi"
