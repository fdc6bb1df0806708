# Sets of Places, seats, goods and cards are bit masks.

from libc.stdint cimport uint64_t

cdef extern from * nogil:
    """
    #ifdef _MSC_VER
    #include <intrin.h>
    static __inline int istanbul_lowest_bit(unsigned __int64 bits) {
        unsigned long index;
        _BitScanForward64(&index, bits);
        return (int)index;
    }
    #else
    #define istanbul_lowest_bit __builtin_ctzll
    #endif
    """
    # The index of the lowest set bit. There must be one.
    int lowest_bit "istanbul_lowest_bit"(uint64_t bits) noexcept


cdef inline unsigned bit(int index) noexcept nogil:
    return 1U << index


cdef inline bint has(unsigned bits, int index) noexcept nogil:
    return (bits >> index) & 1


cdef inline unsigned only_if(bint condition, unsigned bits) noexcept nogil:
    # Without a branch, for conditions that the processor cannot guess.
    return bits & -<unsigned>condition


cdef inline int count_bits(uint64_t bits) noexcept nogil:
    cdef int count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count
