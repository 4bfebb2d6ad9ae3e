PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench train screenshot

run: .venv/run-ready
	$(BIN)/trains

test: .venv/dev-ready
	$(BIN)/pytest -q --numprocesses auto --maxprocesses 4

lint: .venv/dev-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/dev-ready
	$(BIN)/python -m tests.bench

# For example: make train OPTIONS="--epochs 3 --out trial.npz"
train: .venv/train/ready
	.venv/train/bin/python -m nlu.training $(OPTIONS)

.PHONY: guesser
guesser: .venv/run-ready
	$(BIN)/python -m trains.research.analysis.training data/guesser

screenshot: .venv/dev-ready
	$(BIN)/python -m tests.tui.screenshot docs/screenshot.svg

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/run-ready: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/dev-ready: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ .venv/run-ready

# spaCy imports torch wherever it finds it, which would double the assistant's memory. So training has its own venv.
.venv/train/ready: pyproject.toml | $(BIN)/python
	$(PYTHON) -m venv .venv/train
	.venv/train/bin/pip install --quiet --editable '.[train]'
	touch $@
