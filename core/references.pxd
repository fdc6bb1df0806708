# In the limited API each change of a reference count is a call into Python. Cython's code makes
# as many again for references that are null, which the compiler can leave out if it sees the test.

cdef extern from *:
    """
    static inline void istanbul_release(PyObject *object) { if (object) Py_DECREF(object); }
    #undef Py_XDECREF
    #define Py_XDECREF(object) istanbul_release((PyObject *)(object))
    """
