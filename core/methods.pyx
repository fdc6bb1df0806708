"""Quick calls of methods with one argument, and quick reads of fields.

For Python 3.11's limited API, Cython packs the arguments of any method that takes a keyword into a
tuple, and `Game.play` then takes half as long again. Python 3.12's would need none of that.

A `readonly` field becomes a getter that calls back into Python. The interpreter reads a member by
itself, in under half the time.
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

cdef extern from "structmember.h":
    ctypedef struct PyMemberDef:
        const char* name
        int type
        Py_ssize_t offset
        int flags
        const char* doc
    enum:
        READONLY
        T_OBJECT_EX
    object PyDescr_NewMember(PyTypeObject* owner, PyMemberDef* member)

ctypedef PyObject** Values
ctypedef object (*Entry)(object, Values, Py_ssize_t, PyObject*)

cdef enum:
    SLOTS = 6
    FIELDS = 4

cdef PyMethodDef METHODS[SLOTS]
cdef PyCFunction BODIES[SLOTS]
cdef list KEYWORDS = []
cdef list TEXTS = []  # that METHODS point into
cdef PyMemberDef MEMBERS[FIELDS]
cdef list NAMES = []  # that MEMBERS point into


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


cdef int make_member(object instance, str name) except -1:
    cdef int slot = len(NAMES)
    cdef Values words = <Values><PyObject*>instance
    owner, value = type(instance), getattr(instance, name)
    # Cython gives neither the offset of a field that holds an object, nor its address.
    cdef Py_ssize_t index, size = owner.__basicsize__ // sizeof(PyObject*)
    found = [index for index in range(size) if words[index] == <PyObject*>value]
    if slot == FIELDS or len(found) != 1:
        raise SystemError(f"{name} cannot be made a member")
    cdef bytes title = name.encode()
    NAMES.append(title)
    MEMBERS[slot] = PyMemberDef(title, T_OBJECT_EX, found[0] * sizeof(PyObject*), READONLY, NULL)
    setattr(owner, name, PyDescr_NewMember(<PyTypeObject*>owner, &MEMBERS[slot]))
    return 0
