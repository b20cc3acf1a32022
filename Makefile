PYTHON ?= python3

.PHONY: demo test gpu-check lint apk test-android web serve-web test-web

# The runtime alone, with no torch.
demo: .venv-demo/installed
	.venv-demo/bin/seesay caption examples/cat.jpg
	.venv-demo/bin/seesay caption examples/cat.jpg --lang zh

# A process a core, with one thread each. Threads that share a core spend their time waiting for each other.
test test-android test-web: export OMP_NUM_THREADS = 1
test test-android test-web: export ORT_INTRA_OP_NUM_THREADS = 1

test: .venv/installed
	.venv/bin/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

# Trains and exports each kind of recipe on this machine's GPU, and prints a report.
gpu-check: .venv/installed
	.venv/bin/python train/gpu_check.py $(ARGS)

lint: .venv/installed
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy

# docs/android.md lists the tools that these need.
apk:
	$(MAKE) -C android_demo apk $(if $(BUNDLE),BUNDLE="$$(realpath "$(BUNDLE)")")

test-android: .venv/installed
	$(MAKE) -C android_demo apk test

# docs/web.md says more. WEB_PYTHON needs seesay and RapidOCR's files, and WEB_TEST_PYTHON the whole extra `read`.
WEB_PYTHON ?= .venv-web/bin/python
WEB_TEST_PYTHON ?= .venv/bin/python
venv_of = $(patsubst %/bin/python,%/installed,$(filter .venv%,$(1)))

web: web_demo/node_modules/installed $(call venv_of,$(WEB_PYTHON))
	$(WEB_PYTHON) web_demo/tools/page_assets.py $(if $(BUNDLE),--bundle "$(BUNDLE)")
	npm --prefix web_demo run --silent build

serve-web:
	@test -f web_demo/dist/index.html || $(MAKE) web
	npm --prefix web_demo run --silent serve

test-web: web $(call venv_of,$(WEB_TEST_PYTHON))
	npm --prefix web_demo run --silent lint
	SEESAY_PYTHON="$(WEB_TEST_PYTHON)" SEESAY_BUNDLE="$(BUNDLE)" npm --prefix web_demo run --silent test

web_demo/node_modules/installed: web_demo/package-lock.json
	npm --prefix web_demo ci
	touch $@

# The page takes only its models from RapidOCR, so none of its dependencies is needed.
.venv-web/installed: pyproject.toml
	$(PYTHON) -m venv .venv-web
	.venv-web/bin/pip install --quiet --editable .
	.venv-web/bin/pip install --quiet --no-deps "$$(grep -o 'rapidocr[~=>][^"]*' pyproject.toml)"
	touch $@

.venv-demo/installed: pyproject.toml
	$(PYTHON) -m venv .venv-demo
	.venv-demo/bin/pip install --quiet --editable .
	touch $@

# uv unpacks torch in a fraction of pip's time.
.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	.venv/bin/pip install --quiet uv
	.venv/bin/uv pip install --quiet --python .venv --editable ".[dev]"
	touch $@
