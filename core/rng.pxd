# A small seeded generator (SplitMix64) for playouts and bots. Tables roll with the system's.

from libc.stdint cimport uint32_t, uint64_t

ctypedef uint64_t Rng


cdef inline uint64_t next_random(Rng* rng) noexcept nogil:
    rng[0] += 0x9E3779B97F4A7C15ULL
    cdef uint64_t bits = rng[0]
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9ULL
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBULL
    return bits ^ (bits >> 31)


cdef inline uint32_t below(Rng* rng, uint32_t limit) noexcept nogil:
    # From 0 to limit - 1. Scaling 32 bits favours no value by more than 1 in 2**32.
    return <uint32_t>(((next_random(rng) >> 32) * limit) >> 32)
