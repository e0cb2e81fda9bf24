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
	@.venv-bench/bin/pip install --quiet --requirement benchmarks/speed/requirements.txt
	.venv-bench/bin/python -m benchmarks.speed $(if $(CHAT),--chat "$(CHAT)")

# llama.cpp comes prebuilt from its makers' index. It is compiled if that does not answer, if its wheel does not load
# here, if CMAKE_ARGS is set, or with `make WHEELS=`. Leaving out the multimodal library shortens that build.
WHEELS ?= $(if $(CMAKE_ARGS),,https://abetlen.github.io/llama-cpp-python/whl/cpu)
LLAMA = $(shell grep -o '"llama-cpp-python[^"]*"' pyproject.toml)
PIP = CMAKE_ARGS="-DLLAVA_BUILD=OFF $(CMAKE_ARGS)" $(BIN)/pip install --quiet
PREBUILT = $(PIP) --index-url "$(WHEELS)" --only-binary :all: --no-deps --retries 0 --timeout 5 $(LLAMA) 2>/dev/null
COMPILING = echo "Compiling llama.cpp, which needs a C++ compiler and about 6 minutes on 2 cores."

# An editable install has no bytecode, and where Python may not write any, every command would compile the package again.
$(INSTALLED): pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "iRemember needs Python 3.11 or later: make PYTHON=python3.12")'
	@echo "Installing into $(VENV)."
	@$(PYTHON) -m venv $(VENV)
	@$(if $(WHEELS),$(PREBUILT) ||) $(COMPILING)
	@$(PIP) --editable '.[dev]'
	@$(BIN)/python -c 'import llama_cpp; llama_cpp.llama_backend_init()' 2>/dev/null \
		|| { $(COMPILING); $(PIP) --force-reinstall --no-deps --no-binary llama-cpp-python $(LLAMA); }
	@$(BIN)/python -m compileall -q iremember_cli
	@touch $@
