PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-browser lint bench train screenshot

run: .venv/run-ready
	$(BIN)/trains

test: .venv/dev-ready
	$(BIN)/pytest -q --numprocesses auto --maxprocesses 4

# These need chromium on PATH.
test-browser: .venv/browser-ready
	$(BIN)/pytest -q tests/browser

lint: .venv/dev-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/dev-ready
	$(BIN)/python -m tests.bench

# For example: make train OPTIONS="--epochs 3 --out trial.npz"
train: .venv/train/ready
	.venv/train/bin/python -m trains.research.retraining $(OPTIONS)

.PHONY: guesser
guesser: .venv/run-ready
	$(BIN)/python -m trains.research.analysis.training data/guesser

screenshot: .venv/dev-ready
	$(BIN)/python -m tests.tui.screenshot docs/screenshot.svg

# A venv that is half made, or of too old a Python, would fail every later try.
$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "TRAINS needs Python 3.11 or later, which $(PYTHON) is not. Name one: make PYTHON=python3.11" >&2; exit 1; }
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/run-ready: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/dev-ready: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ .venv/run-ready

.venv/browser-ready: .venv/dev-ready
	$(BIN)/pip install --quiet --editable '.[browser]'
	touch $@

# spaCy imports torch wherever it finds it, which would double the assistant's memory. So training has its own venv.
.venv/train/ready: pyproject.toml | $(BIN)/python
	$(BIN)/python -m venv .venv/train
	.venv/train/bin/pip install --quiet --editable '.[train]'
	touch $@
