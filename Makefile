PYTHON ?= python3
BIN := .venv/bin

# The newest for which every dependency has a wheel.
NEWEST_PYTHON ?= 3.14

.PHONY: run test test-slow test-lowest test-newest lint

run: .venv/installed
	$(BIN)/fsel $(ARGS)

# Two test processes fill two cores, so the numerical libraries get no threads of their own.
PYTEST = OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/python -m pytest --numprocesses 2 --dist loadfile

test: .venv/installed-dev
	$(PYTEST) -m "not slow" $(ARGS)

# Those that need a browser, a Dask cluster or a large corpus, and the manual.
test-slow: .venv/installed-dev
	$(PYTEST) -m slow $(ARGS)

# The main job, on the lowest versions that requirements.txt allows, and on the newest of everything.
MAIN_JOB = $(BIN)/uv run --quiet --no-project --isolated --with-editable . --with "pytest>=8" $(1) \
	python -m pytest --confcutdir tests/pages tests/pages/test_main_job.py

test-lowest: .venv/installed-dev
	$(call MAIN_JOB,--python $(BIN)/python --resolution lowest-direct --with-requirements requirements.txt)

test-newest: .venv/installed-dev
	$(call MAIN_JOB,--python $(NEWEST_PYTHON) --upgrade)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "fsel needs Python 3.11 or later. Try: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@ .venv/installed
