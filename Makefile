PYTHON ?= python3
BIN := .venv/bin
NODE_BIN := node_modules/.bin
export NO_MKDOCS_2_WARNING := 1

.PHONY: serve build test test-slow test-r bench lint browser

serve: .venv/site-installed
	$(BIN)/mkdocs serve --livereload

build: .venv/site-installed
	$(BIN)/mkdocs build

test: lint browser
	$(BIN)/pytest -n 2 --dist loadfile

test-slow: build browser
	$(BIN)/pytest -m slow

test-r: .venv/dev-installed
	$(BIN)/pytest -m slow tests/lessons/test_r_code.py

bench: build browser
	$(BIN)/python -m tests.benchmarks $(ONLY)

# The build installs the npm packages, Biome and TypeScript among them.
lint: .venv/dev-installed build
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(NODE_BIN)/biome ci --error-on-warnings
	$(NODE_BIN)/tsc

browser: .venv/dev-installed
	@$(BIN)/python -m tests.tools.chromium

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || \
	  { echo "Which Class? needs Python 3.11 or later. Install it, or name it: make PYTHON=python3.12"; exit 1; }
	@node -e 'process.exit(+(parseInt(process.versions.node) < 20))' 2>/dev/null || \
	  { echo "Which Class? needs Node.js 20 or later: https://nodejs.org"; exit 1; }
	@$(PYTHON) -m venv .venv || \
	  { echo "Could not create .venv. On Debian or Ubuntu, install python3-venv."; exit 1; }

.venv/%-installed: pyproject.toml | $(BIN)/pip
	@$(BIN)/python -m pip install --editable ".[$*]" || \
	  { echo "Could not install the Python packages. Check the network, then run make again."; exit 1; }
	@touch $@ .venv/site-installed
