"""Quick calls of methods with one argument.

For Python 3.11's limited API, Cython packs the arguments of any method that takes a keyword into a
tuple, and `Game.play` then takes half as long again. Python 3.12's would need none of this.
"""

from cpython.object cimport PyObject

cdef extern from "Python.h":
    ctypedef object (*PyCFunction)(object, object)
    ctypedef struct PyTypeObject
    ctypedef struct PyMethodDef:
        const char* ml_name
        PyCFunction ml_meth
        int ml_flags
        const char* ml_doc
    enum:
        METH_FASTCALL
        METH_KEYWORDS
        METH_O
    PyCFunction PyCFunction_GetFunction(object method) except NULL
    int PyCFunction_GetFlags(object method) except -1
    object PyDescr_NewMethod(PyTypeObject* owner, PyMethodDef* method)

ctypedef PyObject** Values
ctypedef object (*Entry)(object, Values, Py_ssize_t, PyObject*)

cdef enum:
    SLOTS = 6

cdef PyMethodDef METHODS[SLOTS]
cdef PyCFunction BODIES[SLOTS]
cdef list KEYWORDS = []
cdef list TEXTS = []  # that METHODS point into


cdef inline object call(int slot, object self, Values values, Py_ssize_t count, PyObject* names):
    if names or count != 1:
        given = () if names == NULL else <tuple>names
        if (count, given) not in ((1, ()), (0, (KEYWORDS[slot],))):
            name = METHODS[slot].ml_name.decode()
            raise TypeError(f"{name}() takes one argument, '{KEYWORDS[slot]}'")
    return BODIES[slot](self, <object>values[0])


# Python does not tell a function which method it stands for, so each has its own.
cdef object entry_0(object self, Values values, Py_ssize_t count, PyObject* names):
    return call(0, self, values, count, names)

cdef object entry_1(object self, Values values, Py_ssize_t count, PyObject* names):
    return call(1, self, values, count, names)

cdef object entry_2(object self, Values values, Py_ssize_t count, PyObject* names):
    return call(2, self, values, count, names)

cdef object entry_3(object self, Values values, Py_ssize_t count, PyObject* names):
    return call(3, self, values, count, names)

cdef object entry_4(object self, Values values, Py_ssize_t count, PyObject* names):
    return call(4, self, values, count, names)

cdef object entry_5(object self, Values values, Py_ssize_t count, PyObject* names):
    return call(5, self, values, count, names)

cdef Entry[SLOTS] ENTRIES = [entry_0, entry_1, entry_2, entry_3, entry_4, entry_5]


cdef int allow_keyword(object instance, str name, str keyword) except -1:
    cdef int slot = len(KEYWORDS)
    owner, method = type(instance), getattr(instance, name)
    if slot == SLOTS or PyCFunction_GetFlags(method) != METH_O:
        raise SystemError(f"{name} cannot be given a keyword")
    cdef bytes title = name.encode()
    cdef bytes doc = f"{name}($self, {keyword})\n--\n\n{method.__doc__}".encode()
    KEYWORDS.append(keyword)
    TEXTS.append((title, doc))
    BODIES[slot] = PyCFunction_GetFunction(method)
    METHODS[slot] = PyMethodDef(
        title, <PyCFunction><void*>ENTRIES[slot], METH_FASTCALL | METH_KEYWORDS, doc
    )
    setattr(owner, name, PyDescr_NewMethod(<PyTypeObject*>owner, &METHODS[slot]))
    return 0
