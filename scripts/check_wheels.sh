#!/bin/sh
# The lock must install from wheels alone on every machine that install.sh supports.
set -eu
cd "$(dirname "$0")/.."
for platform in aarch64-apple-darwin x86_64-apple-darwin aarch64-manylinux_2_28 x86_64-manylinux_2_28; do
    for python in 3.11 3.14; do
        uv pip compile -q pyproject.toml -c requirements.lock --only-binary :all: \
            --python-platform "$platform" --python-version "$python" >/dev/null
        echo "wheels for $platform, Python $python"
    done
done
