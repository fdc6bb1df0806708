from . cimport references

# Replaces a method of the instance's class, compiled to take one argument and no keyword, with one
# that is as quick and takes its keyword too.
cdef int allow_keyword(object instance, str name, str keyword) except -1
