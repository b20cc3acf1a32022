PYTHON ?= python3

.PHONY: demo test lint apk test-android

# The runtime alone, with no torch.
demo: .venv-demo/installed
	.venv-demo/bin/seesay caption examples/cat.jpg
	.venv-demo/bin/seesay caption examples/cat.jpg --lang zh

# A process a core, with one thread each. Threads that share a core spend their time waiting for each other.
test test-android: export OMP_NUM_THREADS = 1
test test-android: export ORT_INTRA_OP_NUM_THREADS = 1

test: .venv/installed
	.venv/bin/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

lint: .venv/installed
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy

# docs/android.md lists the tools that these need.
apk:
	$(MAKE) -C android_demo apk $(if $(BUNDLE),BUNDLE="$$(realpath "$(BUNDLE)")")

test-android: .venv/installed
	$(MAKE) -C android_demo apk test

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
