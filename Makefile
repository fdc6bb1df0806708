# `make play` and `make test` set up everything that they need, in .venv and build.

VENV := .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
CYTHON_FILES := $(shell find core -name '*.pyx' -o -name '*.pxd')
IN_VENV := PATH="$(CURDIR)/$(BIN):$$PATH"
READY := $(VENV)/compiled
FIRST := build/release-2981a1e
MAKEFLAGS += --no-print-directory

.PHONY: play demo test lint checked coverage fuzz bench pictures clean ready

play: ready
	@$(BIN)/istanbul $(ARGS)

demo: ready
	@$(BIN)/istanbul demo $(ARGS)

test: $(VENV)/with-test $(FIRST)
	$(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=worksteal --quiet $(ARGS)

lint: $(VENV)/with-lint build/view
	$(BIN)/ruff check .
	$(BIN)/ruff format --check --quiet .
	@$(IN_VENV) cython-lint $(CYTHON_FILES) $(wildcard tools/*/*.pyx)
	$(BIN)/mypy
	MYPYPATH=build/view $(BIN)/python -m mypy.stubtest --mypy-config-file pyproject.toml \
		--allowlist .ci/stubtest-allowlist \
		$(subst /,.,$(patsubst %.pyi,istanbul/%,$(shell find core -name '*.pyi')))
	PYTHONPATH=build/view $(BIN)/lint-imports --no-cache

# The rules, the bots and GAMES random games, under ASan and UBSan.
GAMES := 100000
checked: $(VENV)/with-test
	@$(IN_VENV) sh tests/hardening/checked.sh $(GAMES)

coverage: $(VENV)/with-test $(VENV)/with-coverage
	@$(IN_VENV) sh tests/hardening/coverage.sh

# Each parser in turn, for SECONDS.
SECONDS := 120
fuzz: $(VENV)/with-fuzz
	$(BIN)/python tests/hardening/fuzz.py --seconds $(SECONDS)

bench: $(VENV)/with-bench $(VENV)/with-test
	for name in engine network screen chat first_paint guests; do $(BIN)/python -m tools.benchmarks.$$name || exit; done

pictures: $(VENV)/with-test
	$(BIN)/python -m tools.pictures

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

$(VENV)/installed: pyproject.toml
	@python=$$(PYTHON='$(PYTHON)' sh .ci/find-python) && \
		echo "Setting up Istanbul in $(VENV); this takes a minute, once." >&2 && \
		{ $(BIN)/python -m pip --version >/dev/null 2>&1 || "$$python" -m venv --clear $(VENV); }
	@$(PIP) 'setuptools>=77' 'Cython>=3.1' >&2
	@$(PIP) --no-build-isolation --editable . >&2
	@touch $@ $(READY)

$(READY): $(CYTHON_FILES) setup.py | $(VENV)/installed
	@[ -z "$$(find $^ -newer $@ 2>&1)" ] || { \
		PYTHON=$(BIN)/python sh .ci/find-python >/dev/null && \
		echo "Compiling the core." >&2 && \
		$(BIN)/python setup.py --quiet build_ext --inplace >&2; }
	@touch $@

# One of the optional groups in pyproject.toml.
$(VENV)/with-%: pyproject.toml | $(READY)
	@$(BIN)/python -c "import tomllib; print(*tomllib.load(open('$<', 'rb'))['dependency-groups']['$*'], sep='\n')" > $@.txt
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
