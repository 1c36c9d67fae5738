#!/bin/sh
# Sets up .venv from the lock file, then runs the tests. Arguments go to pytest.
set -eu
cd "$(dirname "$0")/.."
if ! command -v uv >/dev/null; then
    [ -x .tools/bin/uv ] || { python3 -m venv .tools && .tools/bin/pip install -q uv; }
    PATH=$PWD/.tools/bin:$PATH
fi
[ -x .venv/bin/python ] || uv venv -q --python '>=3.11' .venv
uv pip install -q --python .venv/bin/python --compile-bytecode -c requirements.lock -e . --group dev
exec .venv/bin/python -m pytest -n auto "$@"
