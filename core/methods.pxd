from . cimport references

# Replaces a method of the instance's class, compiled to take one argument and no keyword, with one
# that is as quick and takes its keyword too.
cdef int allow_keyword(object instance, str name, str keyword) except -1

# Replaces the getter of a `readonly` field of the instance's class with a member. No other field of
# this instance may hold the same object.
cdef int make_member(object instance, str name) except -1
