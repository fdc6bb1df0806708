# A row of yes-or-no facts, as bits, and the ways to write numbers and Places into one.

from libc.stdint cimport uint64_t

from ...rules.state cimport PLACE_COUNT, Places

cdef struct Writer:
    uint64_t* words   # all zero at first
    int written


cdef inline Writer writer(uint64_t* words, int written) noexcept nogil:
    cdef Writer out
    out.words, out.written = words, written
    return out


cdef inline void flags(Writer* out, uint64_t bits, int width) noexcept nogil:
    cdef int word = out.written >> 6, shift = out.written & 63
    out.words[word] |= bits << shift
    if shift + width > 64:
        out.words[word + 1] |= bits >> (64 - shift)
    out.written += width


cdef inline void one_of(Writer* out, int value, int width) noexcept nogil:
    # Sets one of `width` flags, the last for any greater value, and none for a negative one.
    flags(out, (<uint64_t>1 << max(0, min(value + 1, width))) >> 1, width)


cdef inline void gauge(Writer* out, int value, int width) noexcept nogil:
    # Sets the first `value` flags, so that near values share most of their weights.
    flags(out, (<uint64_t>1 << max(0, min(value, width))) - 1, width)


cdef inline void places(Writer* out, Places where) noexcept nogil:
    flags(out, where >> 1, PLACE_COUNT)
