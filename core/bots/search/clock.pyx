"""The system's clock, apart so that Windows' header cannot rename another module's fields."""

cdef extern from * nogil:
    """
    #ifdef _WIN32
    #define WIN32_LEAN_AND_MEAN
    #include <windows.h>
    static double istanbul_now(void) {
        LARGE_INTEGER ticks, each_second;
        QueryPerformanceCounter(&ticks);
        QueryPerformanceFrequency(&each_second);
        return (double)ticks.QuadPart / (double)each_second.QuadPart;
    }
    #else
    #include <time.h>
    static double istanbul_now(void) {
        struct timespec moment;
        clock_gettime(CLOCK_MONOTONIC, &moment);
        return (double)moment.tv_sec + 1e-9 * (double)moment.tv_nsec;
    }
    #endif
    """
    double istanbul_now() noexcept


cdef double now() noexcept nogil:
    return istanbul_now()
