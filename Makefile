# Needs only Python 3.11 or later, make and a C compiler. docs/internals/development.md lists the targets.

PYTHON ?= python3
GAME ?= yukon
COUNT ?= 1000
OUT ?= pool.jsonl
READY_GAMES ?= yukon whitehorse

RUN := .venv
DEV := .venv-dev
SANITIZED := build/sanitized
ZIG_VERSION := 0.17.1

ENGINE_SOURCES := setup.py yukon_solver/_core.pyx $(shell find yukon_solver/_native -type f)
PACKAGE_SOURCES := $(shell find yukon_solver -name '*.py')
PIP_INSTALL := -m pip install --quiet --disable-pip-version-check
COPY_TO_SANITIZED := tar cf - --exclude=__pycache__ --exclude='*.so' --exclude=_core.c \
	yukon_solver tests $(wildcard pools) setup.py pyproject.toml README.md LICENSE | tar xf - -C $(SANITIZED)

.PHONY: pool ready-pools test lint lint-js pytest slow-tests sanitize wheel-check wasm wasm-check clean

pool: $(RUN)/installed
	$(RUN)/bin/yukon-solver pool --game "$(GAME)" --count "$(COUNT)" --out "$(OUT)" $(ARGS)
	$(RUN)/bin/yukon-solver verify "$(OUT)"

ready-pools: $(RUN)/installed
	set -e; for game in $(READY_GAMES); do \
		$(RUN)/bin/yukon-solver pool --game $$game --count 3000 --short \
			--out pools/$$game.jsonl --overwrite $(ARGS); \
		$(RUN)/bin/yukon-solver verify pools/$$game.jsonl; \
	done

test: lint pytest

lint: $(DEV)/installed
	$(DEV)/bin/ruff check .
	$(DEV)/bin/ruff format --check .
	$(DEV)/bin/mypy
	PATH="$$PWD/$(DEV)/bin:$$PATH" cython-lint */*.pyx $$(find yukon_solver -name '*.pxd')

# Needs Node.js and npm, so it is not part of `make test`.
lint-js: node_modules/.package-lock.json
	npm run --silent check

pytest: $(DEV)/installed
	$(DEV)/bin/python -m pytest -q -m "not slow" $(ARGS)

slow-tests: $(DEV)/installed
	$(DEV)/bin/python -m pytest -q -m slow $(ARGS)

# The compiler is large, so it is installed only here.
wasm: $(DEV)/installed
	$(DEV)/bin/python $(PIP_INSTALL) "ziglang~=$(ZIG_VERSION)"
	$(DEV)/bin/python wasm/build.py

wasm-check:
	$(PYTHON) wasm/build.py --check

# Python itself is not instrumented, so the runtime is preloaded and its leaks are ignored.
# PYTHONMALLOC puts guards around the bytes objects that the engine reads.
sanitize: $(SANITIZED)/built
	rm -rf $(SANITIZED)/tests && $(COPY_TO_SANITIZED)
	cd $(SANITIZED) && PYTHONPATH="$$PWD" PYTHONMALLOC=malloc \
		LD_PRELOAD="$$($(CC) -print-file-name=libasan.so)" \
		ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 UBSAN_OPTIONS=print_stacktrace=1 \
		../../$(DEV)/bin/python -m pytest -q --capture=sys tests/engine $(ARGS)

wheel-check: $(DEV)/installed
	sh .ci/check-wheel $(DEV)/bin/python

clean:
	rm -rf $(RUN) $(DEV) node_modules build dist *.egg-info yukon_solver/_core.c yukon_solver/_core.*.so

$(RUN)/installed: pyproject.toml $(ENGINE_SOURCES) $(PACKAGE_SOURCES) $(wildcard pools/*.jsonl)
	@echo "Compiling the engine and installing it into $(RUN)."
	test -x $(RUN)/bin/pip || $(PYTHON) -m venv $(RUN)
	$(RUN)/bin/python $(PIP_INSTALL) .
	touch $@

$(DEV)/installed: pyproject.toml $(ENGINE_SOURCES)
	test -x $(DEV)/bin/pip || $(PYTHON) -m venv $(DEV)
	$(DEV)/bin/python $(PIP_INSTALL) --editable ".[dev]"
	touch $@

node_modules/.package-lock.json: package.json package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund

# A copy of the package, so that the instrumented engine never replaces the ordinary one.
# -fno-wrapv undoes a flag of Python's that would hide signed overflow.
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all
$(SANITIZED)/built: $(DEV)/installed
	rm -rf $(SANITIZED) && mkdir -p $(SANITIZED)
	$(COPY_TO_SANITIZED)
	cd $(SANITIZED) && CC="$(CC)" LDFLAGS="$(SANITIZERS)" \
		CFLAGS="-O1 -g1 -fno-wrapv -fno-omit-frame-pointer $(SANITIZERS)" \
		../../$(DEV)/bin/python setup.py --quiet build_ext --inplace --force
	touch $@
