PYTHON ?= python3
BIN := .venv/bin
# As an ordinary install does. Without it, start-up is slow wherever Python may not write bytecode.
COMPILE := $(BIN)/python -m compileall -q journal projections service cli

.PHONY: demo test test-slow lint lint-js bench docs

demo: .venv/.installed
	$(BIN)/journal demo
	@echo
	@echo "To type plain 'journal' in this shell, first run: . $(BIN)/activate"

test: .venv/.installed-dev
	$(BIN)/pytest -q -n auto --dist worksteal -m 'not slow'

test-slow: .venv/.installed-dev
	$(BIN)/pytest -q -n auto --dist worksteal -m slow

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

# Apart from `lint`, because nothing else needs Node.
lint-js: .ci/node_modules/.installed
	.ci/node_modules/.bin/eslint --config .ci/eslint.config.js --max-warnings 0 'service/static/**/*.js' 'projections/**/*.js'

bench: .venv/.installed-dev
	$(COMPILE)
	$(BIN)/python -m tests.benchmarks

# The files that are made from the code, and that tests keep current.
docs: .venv/.installed-dev
	$(BIN)/python -m tests.generated

.ci/node_modules/.installed: .ci/package.json
	cd .ci && npm install --no-package-lock --ignore-scripts --no-audit --no-fund
	@touch $@

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("journal needs Python 3.11 or newer: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	$(COMPILE)
	@touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	$(COMPILE)
	@touch $@ .venv/.installed
