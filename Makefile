# `make play` and `make test` set up everything that they need, in .venv and build.

VENV := .venv
BIN := $(VENV)/bin
# Scripts are run through it, since their own first lines name the folder as it once was.
PY := $(BIN)/python
PIP := $(PY) -m pip install --quiet --disable-pip-version-check
CYTHON_FILES := $(shell find core -name '*.pyx' -o -name '*.pxd')
IN_VENV := PATH="$(CURDIR)/$(BIN):$$PATH"
READY := $(VENV)/compiled
FIRST := build/release-2981a1e
MAKEFLAGS += --no-print-directory

.PHONY: play demo test lint checked coverage fuzz bench pictures platforms clean ready moved

play: ready
	@$(BIN)/istanbul $(ARGS)

demo: ready
	@$(BIN)/istanbul demo $(ARGS)

test: $(VENV)/with-test $(FIRST)
	$(PY) $(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=worksteal --quiet $(ARGS)

lint: $(VENV)/with-lint build/view
	$(BIN)/ruff check .
	$(BIN)/ruff format --check --quiet .
	@$(IN_VENV) $(PY) $(BIN)/cython-lint $(CYTHON_FILES) $(wildcard tools/*/*.pyx)
	$(PY) $(BIN)/mypy
	MYPYPATH=build/view $(PY) -m mypy.stubtest --mypy-config-file pyproject.toml \
		--allowlist .ci/stubtest-allowlist \
		$(subst /,.,$(patsubst %.pyi,istanbul/%,$(shell find core -name '*.pyi')))
	PYTHONPATH=build/view $(PY) $(BIN)/lint-imports --no-cache

# The rules, the bots and GAMES random games, under ASan and UBSan.
GAMES := 100000
checked: $(VENV)/with-test
	@$(IN_VENV) sh tests/hardening/checked.sh $(GAMES)

coverage: $(VENV)/with-test $(VENV)/with-coverage
	@$(IN_VENV) sh tests/hardening/coverage.sh

# Each parser in turn, for SECONDS.
SECONDS := 120
fuzz: $(VENV)/with-fuzz
	$(PY) tests/hardening/fuzz.py --seconds $(SECONDS)

bench: $(VENV)/with-bench $(VENV)/with-test
	for name in engine network screen chat first_paint club guests; do $(PY) -m tools.benchmarks.$$name || exit; done

pictures: $(VENV)/with-test
	$(PY) -m tools.pictures

# Windows under Wine, arm64 under qemu, and a build for macOS. ARGS=--short is what CI runs.
platforms: $(VENV)/with-test $(VENV)/with-platforms
	$(PY) -m tools.platforms $(ARGS)

clean:
	rm -rf $(VENV) build *.egg-info
	find core -name '*.so' -delete

# Set-up talks on stderr, so that `make demo > game.txt` holds only the record.

# A second terminal waits for the first one's set-up, rather than trampling on it.
LOCKED := import fcntl, subprocess, sys; lock = open("Makefile"); \
	fcntl.flock(lock, fcntl.LOCK_EX); sys.exit(subprocess.call(sys.argv[1:]))
ready:
	@$(MAKE) --silent --question $(READY) || { \
		python=$$(PYTHON='$(PYTHON)' sh .ci/find-python) && \
		"$$python" -c '$(LOCKED)' $(MAKE) --silent $(READY); }

# An environment is for one folder and one Python, and is set up again if either has changed.
SETTING := { pwd -P; $(PY) -V 2>&1; }
MOVED := $(shell $(SETTING) | cmp -s - $(VENV)/installed || echo moved)
FETCH_COMPILER := wanted=$$($(PY) -m tools.compiler) && { [ -z "$$wanted" ] || $(PIP) "$$wanted" >&2; }

$(VENV)/installed: pyproject.toml $(MOVED)
	@python=$$(PYTHON='$(PYTHON)' sh .ci/find-python) && \
		echo "Setting up Istanbul in $(VENV); this takes a minute, once." >&2 && \
		{ $(PY) -m pip --version >/dev/null 2>&1 || "$$python" -m venv --clear $(VENV); }
	@$(PIP) 'setuptools>=77' 'Cython>=3.1' >&2
	@$(FETCH_COMPILER)
	@$(PIP) --no-build-isolation --editable . >&2
	@$(SETTING) > $@
	@touch $(READY)

$(READY): $(CYTHON_FILES) setup.py | $(VENV)/installed
	@[ -z "$$(find $^ -newer $@ 2>&1)" ] || { \
		echo "Compiling the core." >&2 && $(FETCH_COMPILER) && \
		$(PY) setup.py --quiet build_ext --inplace >&2; }
	@touch $@

# One of the optional groups in pyproject.toml.
$(VENV)/with-%: pyproject.toml | $(READY)
	@$(PY) -c "import tomllib; print(*tomllib.load(open('$<', 'rb'))['dependency-groups']['$*'], sep='\n')" > $@.txt
	@$(PIP) --requirement $@.txt >&2
	@mv $@.txt $@

# The first release, for the tests that seat it with this one. Without the history, they skip.
build/release-%: | $(READY)
	@if git cat-file -e $* 2>/dev/null; then \
		echo "Building release $* from the history, once." >&2 && rm -rf $@.source $@.new && \
		mkdir -p $@.source && git archive $* | tar -x -C $@.source && \
		CFLAGS=-O0 $(PIP) --no-deps --no-build-isolation --target $@.new ./$@.source >&2 && \
		rm -rf $@.source && mv $@.new $@; fi

# The three folders as one package, for the tools that read it without importing it.
build/view:
	@mkdir -p $@/istanbul
	@for name in core net tui; do ln -s ../../../$$name $@/istanbul/$$name; done
