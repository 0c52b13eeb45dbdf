# Each target installs what it needs into .venv first.
PYTHON ?= python3
HOST = 127.0.0.1
PORT ?= 8000
BIN := .venv/bin

# Containers often set it, and each process that the tests start would compile the site anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: help demo run test test-slow bench check format install

help:  ## List these targets
	@sed -n 's/^\([a-z-]*\):.*## /make \1\t/p' Makefile | expand -t 20

demo: .venv/site-installed  ## Serve a fictional site, apart from your own data
	@exec $(BIN)/python manage.py serve --demo --host $(HOST) --port $(PORT)

run: .venv/site-installed  ## Serve your own site
	@exec $(BIN)/python manage.py serve --host $(HOST) --port $(PORT)

test: install  ## Run the tests. They need no service
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

test-slow: install  ## Install, deploy and break the site, on servers that the tests start
	$(BIN)/pytest -m slow --numprocesses 2 --dist loadgroup

bench: install  ## Time the site beside the usual Django ways
	$(BIN)/python -m pip install --quiet --requirement benchmarks/requirements.txt
	$(BIN)/python -m benchmarks $(ARGS)

check: install  ## Lint, and check formatting, types, layers and migrations
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	DATABASE_URL= $(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

format: install  ## Mend what the linter and formatter can
	$(BIN)/ruff check --fix
	$(BIN)/ruff format

install: .venv/tools-installed  ## Only create .venv

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed. Name one, as in: make demo PYTHON=python3.12")'
	@echo "Making .venv"
	@$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

# pip would compile on one core, and the packages' own tests too.
define install-requirements
	@echo "Installing $<"
	@$(BIN)/python -m pip install --quiet --no-compile --requirement $<
	@$(BIN)/python -m compileall -qq -j 0 -x 'site-packages/.*/tests/' .venv/lib || true
	@touch $@
endef

.venv/site-installed: requirements.txt | .venv/pyvenv.cfg
	$(install-requirements)

.venv/tools-installed: requirements-dev.txt .venv/site-installed
	$(install-requirements)
