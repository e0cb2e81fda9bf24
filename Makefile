PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALLED := $(VENV)/installed

.PHONY: demo test lint install bench eval

demo: $(INSTALLED)
	@$(BIN)/irem demo

test: $(INSTALLED)
	$(BIN)/pytest

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

install: $(INSTALLED)

LIVES ?= benchmarks/lives
eval: $(INSTALLED)
	$(BIN)/python -m benchmarks.accuracy --direct --lives "$(LIVES)" $(if $(MISSES),--misses) \
		$(if $(CONVERSATIONS),--conversations "$(CONVERSATIONS)") $(if $(EVERYDAY),--everyday "$(EVERYDAY)")

# mem0 brings PyTorch, so the benchmarks have an environment of their own.
bench:
	@$(MAKE) --no-print-directory install VENV=.venv-bench
	@.venv-bench/bin/pip install --quiet --requirement benchmarks/requirements.txt
	.venv-bench/bin/python benchmarks/run.py $(if $(CHAT),--chat "$(CHAT)")

# The multimodal library is not used, and leaving it out shortens the build. An editable install has no bytecode, and
# where Python may not write any, every command would compile the package again.
$(INSTALLED): pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "iRemember needs Python 3.11 or later: make PYTHON=python3.12")'
	@echo "Installing into $(VENV). The first run compiles llama.cpp, which takes about 6 minutes on 2 cores."
	@$(PYTHON) -m venv $(VENV)
	@CMAKE_ARGS="-DLLAVA_BUILD=OFF $(CMAKE_ARGS)" $(BIN)/pip install --quiet --editable '.[dev]'
	@$(BIN)/python -m compileall -q iremember_cli
	@touch $@
