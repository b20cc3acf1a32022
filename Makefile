PYTHON ?= python3

.PHONY: demo test lint apk test-android

# The runtime alone, with no torch.
demo: .venv-demo/installed
	.venv-demo/bin/seesay caption examples/cat.jpg
	.venv-demo/bin/seesay caption examples/cat.jpg --lang zh

test: .venv/installed
	.venv/bin/pytest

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

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	.venv/bin/pip install --quiet --no-compile --editable ".[dev]"
	touch $@
