# Needs only Python 3.11 or later, make and a C compiler. docs/internals/development.md lists the targets.

PYTHON ?= python3
GAME ?= yukon
COUNT ?= 1000
OUT ?= pool.jsonl
READY_GAMES ?= yukon whitehorse
ENGINE ?= whitehorse
WORKERS ?= logical
NEWEST_PYTHON ?= python3
FREE_THREADED_PYTHON ?= python3t

VENV := .venv
SANITIZED := build/sanitized
COVERED := build/covered
PROFILED := build/profiled
LOWEST := build/lowest
SDIST := build/sdist
DEVELOPMENT := $(VENV)/built $(VENV)/tools
ZIG_VERSION := 0.17.1

ENGINE_SOURCES := setup.py $(wildcard yukon_solver/_core*.p[xy][xi]) $(shell find yukon_solver/_native -type f)
PIP_INSTALL := -m pip install --quiet --disable-pip-version-check
PYTEST := -m pytest -q --numprocesses=$(WORKERS) --maxprocesses=4 --dist=loadfile
QUICK := -m "not slow and not arm and not npm"

# A build with other flags or versions gets a copy, so that it never replaces the ordinary engine.
copy_to = mkdir -p $(1) && rm -rf $(1)/tests && \
	tar cf - --exclude=__pycache__ --exclude='*.so' \
	yukon_solver tests tools wasm pools docs setup.py pyproject.toml *.md LICENSE | tar xf - -C $(1)

.PHONY: pool ready-pools test lint lint-js pytest slow-tests arm-check lowest-check wasm wasm-check
.PHONY: sdist wheel-check newest-check free-threaded-check
.PHONY: sanitize coverage fit-check js-games npm-package npm-check perf clean

pool: $(VENV)/built
	$(VENV)/bin/yukon-solver pool --game "$(GAME)" --count "$(COUNT)" --out "$(OUT)" $(ARGS)
	$(VENV)/bin/yukon-solver verify "$(OUT)"

ready-pools: $(VENV)/built
	set -e; for game in $(READY_GAMES); do \
		$(VENV)/bin/yukon-solver pool --game $$game --count 3000 --short \
			--out pools/$$game.jsonl --overwrite $(ARGS); \
		$(VENV)/bin/yukon-solver verify pools/$$game.jsonl; \
	done

test: lint pytest

lint: $(DEVELOPMENT)
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy
	$(VENV)/bin/lint-imports --no-cache
	PATH="$$PWD/$(VENV)/bin:$$PATH" cython-lint \
		$$(find yukon_solver benchmarks tests tools wasm -name '*.pyx' -o -name '*.pxd')

# Needs Node.js and npm, so it is not part of `make test`.
lint-js: node_modules/.package-lock.json
	npm run --silent check

js-games: $(VENV)/built
	$(VENV)/bin/python tools/js_games.py

npm-package: node_modules/.package-lock.json
	node npm/pack.js

npm-check: $(DEVELOPMENT) npm-package
	$(VENV)/bin/python -m pytest -q -m npm tests/js/test_npm_package.py $(ARGS)

pytest: $(DEVELOPMENT)
	$(VENV)/bin/python $(PYTEST) $(QUICK) $(ARGS)

slow-tests: $(DEVELOPMENT)
	$(VENV)/bin/python $(PYTEST) -m slow $(ARGS)

arm-check: $(DEVELOPMENT)
	$(VENV)/bin/python -m pytest -q -m arm tests/conformance $(ARGS)

# The page's tests are left out, since they exercise no library.
lowest-check: $(LOWEST)/built
	$(call copy_to,$(LOWEST))
	cd $(LOWEST) && .venv/bin/python $(PYTEST) $(QUICK) --ignore=tests/page $(ARGS)

# The compiler is large, so it is installed only here.
wasm: $(DEVELOPMENT)
	$(VENV)/bin/python $(PIP_INSTALL) "ziglang~=$(ZIG_VERSION)"
	$(VENV)/bin/python wasm/build.py

wasm-check:
	$(PYTHON) wasm/build.py --check

# Python itself is not instrumented, so the runtime is preloaded and its leaks are ignored.
# PYTHONMALLOC puts guards around the bytes objects that the engine reads.
sanitize: $(SANITIZED)/built
	$(call copy_to,$(SANITIZED))
	cd $(SANITIZED) && PYTHONPATH="$$PWD" PYTHONMALLOC=malloc \
		LD_PRELOAD="$$($(CC) -print-file-name=libasan.so)" \
		ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 UBSAN_OPTIONS=print_stacktrace=1 \
		../../$(VENV)/bin/python $(PYTEST) $(QUICK) --capture=sys \
		tests/engine tests/analysis tests/conformance/test_play.py $(ARGS)

coverage: $(DEVELOPMENT)
	rm -rf $(COVERED) && $(call copy_to,$(COVERED))
	cd $(COVERED) && CFLAGS="-O0 --coverage" LDFLAGS=--coverage \
		../../$(VENV)/bin/python setup.py --quiet build_ext --inplace --force
	cd $(COVERED) && PYTHONPATH="$$PWD" ../../$(VENV)/bin/python -m pytest -q $(QUICK) \
		$$(find tests -name 'test_$(ENGINE)_*.py') $(ARGS)
	$(VENV)/bin/python tests/native_coverage.py $(COVERED) $(ENGINE)

# The runs are short, so a quick compile matters more than quick code.
fit-check: $(DEVELOPMENT)
	CFLAGS=-O1 $(VENV)/bin/python tools/fit.py --check

# Made once for the three checks below, since two builds of it in one checkout would collide.
sdist: $(DEVELOPMENT)
	rm -rf $(SDIST)
	$(VENV)/bin/python -m build --sdist --no-isolation --outdir $(SDIST) . >/dev/null

wheel-check: sdist
	sh .ci/check-wheel $(SDIST)/*.tar.gz $(VENV)/bin/python

# These two check an interpreter, not the compiler's best code.
newest-check: sdist
	CFLAGS=-O1 sh .ci/check-wheel $(SDIST)/*.tar.gz $(NEWEST_PYTHON)

# Left out are the tests that need other libraries, or the checkout.
free-threaded-check: sdist
	CFLAGS=-O1 sh .ci/check-wheel $(SDIST)/*.tar.gz $(FREE_THREADED_PYTHON) \
		tests/engine $(QUICK) \
		$(foreach name,cluster frames native_layers,--ignore=tests/engine/test_$(name).py) $(ARGS)

# With CFLAGS set, setup.py keeps the debugging information. tar keeps times, so builds are partial.
perf: $(DEVELOPMENT)
	$(call copy_to,$(PROFILED))
	cd $(PROFILED) && CFLAGS="$$(../../$(VENV)/bin/python -c \
		'import sysconfig; print(sysconfig.get_config_var("CFLAGS"))') -g" \
		../../$(VENV)/bin/python setup.py --quiet build_ext --inplace
	PYTHONPATH=$(PROFILED) $(VENV)/bin/python tools/profile_engine.py \
		$(or $(ARGS),rate --game "$(GAME)" --seeds 1-100000)

clean:
	rm -rf $(VENV) node_modules build dist *.egg-info yukon_solver/_core.*.so

$(VENV)/installed: pyproject.toml
	@echo "Compiling the engine and installing it into $(VENV)."
	test -x $(VENV)/bin/pip || $(PYTHON) -m venv $(VENV)
	$(VENV)/bin/python $(PIP_INSTALL) --no-compile --upgrade setuptools Cython
	$(VENV)/bin/python $(PIP_INSTALL) --no-compile --no-build-isolation --editable .
	touch $@ $(VENV)/built

$(VENV)/built: $(ENGINE_SOURCES) | $(VENV)/installed
	$(VENV)/bin/python setup.py --quiet build_ext --inplace
	touch $@

$(VENV)/tools: pyproject.toml | $(VENV)/built
	$(VENV)/bin/python $(PIP_INSTALL) --no-build-isolation --editable ".[dev]"
	touch $@

node_modules/.package-lock.json: package.json package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund

# Without build isolation, so that the lowest Cython and setuptools build the engine.
LOWEST_INSTALL := .venv/bin/python $(PIP_INSTALL) --constraint constraints.txt
$(LOWEST)/built: pyproject.toml .ci/lowest_versions.py $(ENGINE_SOURCES)
	rm -rf $(LOWEST) && $(call copy_to,$(LOWEST))
	$(PYTHON) .ci/lowest_versions.py >$(LOWEST)/constraints.txt
	$(PYTHON) -m venv $(LOWEST)/.venv
	cd $(LOWEST) && $(LOWEST_INSTALL) setuptools Cython pandas polars
	cd $(LOWEST) && $(LOWEST_INSTALL) --no-build-isolation --editable ".[cluster,plot,test]"
	touch $@

# -fno-wrapv undoes a flag of Python's that would hide signed overflow.
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all
$(SANITIZED)/built: $(DEVELOPMENT)
	rm -rf $(SANITIZED) && $(call copy_to,$(SANITIZED))
	cd $(SANITIZED) && CC="$(CC)" LDFLAGS="$(SANITIZERS)" \
		CFLAGS="-O1 -g1 -fno-wrapv -fno-omit-frame-pointer $(SANITIZERS)" \
		../../$(VENV)/bin/python setup.py --quiet build_ext --inplace --force
	touch $@
