# cython: freethreading_compatible=True
"""What the processor can do."""

cdef extern from "fastcards/cpu.h":
    bint fc_has_avx2()


def has_avx2():
    return fc_has_avx2()
