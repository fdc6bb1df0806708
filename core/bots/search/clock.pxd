# Seconds from some fixed moment, never going back. Python's own needs the GIL in the limited API.
cdef double now() noexcept nogil
