#!/bin/sh
# Runs the tests and lists the lines that none of them reached. `make coverage` calls this.
# Python is measured by coverage.py. Cython is measured as C, by gcov, since most of it is inline
# and runs without the GIL; `#line` marks lead back to the .pyx and .pxd files.
set -eu

rm -rf build/coverage .coverage .coverage.*
ISTANBUL_BUILD=coverage python setup.py --quiet build --build-lib build/coverage/lib
export PYTHONPATH="$PWD/build/coverage/lib"
export COVERAGE_FILE="$PWD/build/coverage/python"

python -m coverage run -m pytest --quiet --numprocesses=auto --dist=worksteal || true
python -m coverage combine --quiet
python -m coverage report
python tests/hardening/cython_coverage.py
