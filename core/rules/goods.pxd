# A bundle of goods is four counts in one integer, so that bundles add, subtract and compare whole.
#
#   bits   15..12   11..8   7..4    3..0
#          jewel    fruit   spice   fabric
#
# A count is at most 7, which leaves the top bit of each free to catch a borrow.

ctypedef unsigned Goods

cdef enum Good:
    FABRIC
    SPICE
    FRUIT
    JEWEL

cdef enum:
    GOOD_KINDS = 4
    ONE_OF_EACH = 0x1111
    BORROW_BITS = 0x8888


cdef inline Goods one(int good) noexcept nogil:
    return 1U << (4 * good)


cdef inline int count_of(Goods goods, int good) noexcept nogil:
    return (goods >> (4 * good)) & 15


cdef inline int total(Goods goods) noexcept nogil:
    cdef Goods pairs = (goods & 0x0F0F) + ((goods >> 4) & 0x0F0F)
    return (pairs & 0xFF) + (pairs >> 8)


cdef inline bint covers(Goods goods, Goods cost) noexcept nogil:
    return ((goods | BORROW_BITS) - cost) & BORROW_BITS == BORROW_BITS


cdef inline Goods smaller_counts(Goods a, Goods b) noexcept nogil:
    cdef Goods where_b = ((((a | BORROW_BITS) - b) & BORROW_BITS) >> 3) * 15
    return (b & where_b) | (a & ~where_b)
