PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: play test lint check bench opponents pictures

play: $(VENV)/.base
	$(BIN)/mazetui play cross

test: $(VENV)/.dev
	$(BIN)/pytest -q --numprocesses 2 --dist worksteal

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

check: test lint

bench: $(VENV)/.dev
	$(BIN)/python -m benchmarks $(ONLY)

opponents: $(VENV)/.base
	$(BIN)/python -m scripts.opponents

pictures: $(VENV)/.dev
	$(BIN)/python -m scripts.pictures

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.base: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ $(VENV)/.base
