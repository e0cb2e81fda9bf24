PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALLED := $(VENV)/installed

.PHONY: demo test lint install

demo: $(INSTALLED)
	@$(BIN)/irem demo

test: $(INSTALLED)
	$(BIN)/pytest

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

install: $(INSTALLED)

# The multimodal library is not used, and leaving it out shortens the build.
$(INSTALLED): pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "iRemember needs Python 3.11 or later: make PYTHON=python3.12")'
	@echo "Installing into $(VENV). The first run compiles llama.cpp, which takes about 6 minutes on 2 cores."
	@$(PYTHON) -m venv $(VENV)
	@CMAKE_ARGS="-DLLAVA_BUILD=OFF $(CMAKE_ARGS)" $(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@
