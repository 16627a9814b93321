# Every target makes .venv first if need be. Python 3.11 or later is all it takes.
PYTHON ?= $(firstword $(foreach name,python3 python3.14 python3.13 python3.12 python3.11,\
	$(shell $(name) -c 'import sys; sys.version_info >= (3, 11) and print("$(name)")' 2>/dev/null)))
CORPUS ?= corpus
ROUNDS ?= corpus/rounds
BOOK ?= samples/championship
BENCH ?= cases
ARGS ?=

BIN := .venv/bin
FOLDERS := grammar compiler encoders backends analysis pictures formats publish genres
TOOLS := .venv/.tools-installed
TYPST := .venv/.book-installed
PACKAGE := .venv/.pzc-installed

.PHONY: book check-unique check-rounds test lint lint-page bench install compiled clean

check-unique: $(PACKAGE) compiled
	$(BIN)/pzc check --quiet --exclude "$(ROUNDS)" $(ARGS) "$(CORPUS)"

check-rounds: $(PACKAGE) compiled
	$(BIN)/pzc check --timeout 1800 $(ARGS) "$(ROUNDS)"

book: $(TYPST) compiled
	$(BIN)/pzc book $(ARGS) "$(BOOK)" -o build/book

test: $(TOOLS) compiled
	$(BIN)/pytest -n 2 --dist loadgroup -rs $(ARGS)

# mypy cannot follow the package-dir map, so it reads a copy that is laid out as installed.
lint: $(TOOLS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	rm -rf build/typecheck && mkdir -p build/typecheck
	cp -Rp driver build/typecheck/pzc && cp -Rp $(FOLDERS) build/typecheck/pzc
	cd build/typecheck && ../../$(BIN)/mypy --config-file ../../pyproject.toml \
		--cache-dir ../../.mypy_cache pzc $(abspath $(wildcard benchmarks/*.py))

# The studio's page is checked by tools that need Node.js. Nothing else does.
lint-page:
	npm install --silent --no-audit --no-fund --no-package-lock
	npm run --silent types
	npm run --silent style

bench: $(PACKAGE) compiled
	$(BIN)/python benchmarks/$(BENCH).py $(ARGS)

install: $(TOOLS) compiled

# An editable install has no bytecode, and Python may be told not to write any.
compiled: $(PACKAGE)
	@$(BIN)/python -m compileall -q driver $(FOLDERS)

$(PACKAGE): pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

$(TOOLS): $(PACKAGE)
	$(BIN)/pip install --quiet --editable '.[dev,book,dask,lsp,png,smt,studio]'
	@touch $@

$(TYPST): $(PACKAGE)
	$(BIN)/pip install --quiet --editable '.[book]'
	@touch $@

$(BIN)/pip:
	$(if $(PYTHON),,$(error pzc needs Python 3.11 or later: name one with `make PYTHON=...`))
	$(PYTHON) -m venv .venv

clean:
	rm -rf .venv build dist *.egg-info .hypothesis .mypy_cache .pytest_cache .ruff_cache
