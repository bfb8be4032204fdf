PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test claims soak lint bench pictures manual catalogue

play: .venv/game
	$(BIN)/wildlands

test: .venv/dev
	$(BIN)/pytest -q -n auto --dist worksteal

claims: .venv/dev
	$(BIN)/pytest -q -n auto --dist worksteal -m claim --fights 160

soak: .venv/dev
	$(BIN)/pytest -q -n auto -m soak

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/game
	$(BIN)/wildlands bench

pictures: .venv/game
	$(BIN)/python -m tools.pictures docs/pictures

manual: .venv/game
	$(BIN)/python -m tools.reference docs/reference
	$(BIN)/python -m tools.bestiary docs/playing/bestiary.md

catalogue: .venv/game
	$(BIN)/python -m tools.catalogue tests/files/catalogue

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(None if sys.version_info >= (3, 11) else "Wildlands needs Python 3.11 or newer: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/game: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q -e .
	@touch $@

.venv/dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q -e '.[dev]'
	@touch $@ .venv/game
