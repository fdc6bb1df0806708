#!/bin/sh
# Builds the core with bounds checks, ASan and UBSan, apart from the usual build, and runs the tests
# of the rules and the bots and $1 random games. `make checked` calls this.
set -eu

ISTANBUL_BUILD=checked python setup.py --quiet build --build-lib build/checked/lib
export PYTHONPATH="$PWD/build/checked/lib"
export PYTHONMALLOC=malloc            # so that ASan sees the ends of Python's objects too
export ASAN_OPTIONS=detect_leaks=0    # Python frees little at exit

# Python itself is not instrumented, so ASan's runtime has to be loaded ahead of it.
if [ "$(uname)" = Darwin ]; then
    DYLD_INSERT_LIBRARIES=$(${CC:-cc} -print-file-name=libclang_rt.asan_osx_dynamic.dylib)
    export DYLD_INSERT_LIBRARIES
else
    LD_PRELOAD=$(${CC:-cc} -print-file-name=libasan.so)
    export LD_PRELOAD
fi

python tests/hardening/random_games.py "$1"
python -m pytest --quiet --numprocesses=auto --capture=sys tests/core
