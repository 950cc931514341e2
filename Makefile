# Every target sets up what it needs in .venv. Pass options as ARGS="--no-oled".
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
# worksteal gives a worker neighbouring tests, which share their builds.
PYTEST := $(BIN)/pytest -q -n auto --dist worksteal

.PHONY: play web hex flash monitor test test-slow test-web test-windows lint bench soak clean

play flash monitor: .venv/base.installed
	@$(BIN)/bitjack $@ $(ARGS)

# The emulator is fetched only when ARGS chooses an engine.
play: $(if $(findstring --engine,$(ARGS)),.venv/emulator.installed)

web: .venv/base.installed
	@$(BIN)/bitjack site build/site --serve $(ARGS)

hex: .venv/base.installed
	@$(BIN)/bitjack build -o bitjack.hex $(ARGS)

test: .venv/dev.installed
	$(PYTEST) -m 'not slow' $(ARGS)

test-slow: .venv/dev.installed
	$(PYTEST) -m slow $(ARGS)

test-web: .venv/test-web.installed tools/web/node_modules/.installed-lock.json
	npm --prefix tools/web run --silent lint
	$(BIN)/bitjack site build/site
	BITJACK_SITE=build/site $(BIN)/pytest -q -n 2 --dist worksteal tests/web/browser $(ARGS)

test-windows: .venv/base.installed
	.ci/test-windows -n auto --dist worksteal $(ARGS)

lint: .venv/dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/test-web.installed
	$(BIN)/python -m bench $(ARGS)

soak: .venv/dev.installed
	$(BIN)/python -m bench.soak $(ARGS)

clean:
	rm -rf .venv build dist bitjack.hex bitjack.map.json tools/web/node_modules

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "bitjack needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/base.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e .
	@touch $@

.venv/emulator.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[emulator]'
	@touch $@

.venv/dev.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[dev]'
	@touch $@ .venv/base.installed .venv/emulator.installed

.venv/test-web.installed: .venv/dev.installed
	$(INSTALL) -e '.[test-web]'
	@touch $@

# `bitjack site` looks for the same copy of the lock file.
tools/web/node_modules/.installed-lock.json: tools/web/package-lock.json
	cd tools/web && npm ci --include=dev
	cp $< $@
