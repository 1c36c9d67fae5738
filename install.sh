#!/bin/sh
# Installs jp-trainer for this user. It needs no root and no terminal, and is safe to run again.
set -eu

usage="usage: install.sh [--no-hooks] [--speech] [--full] [--uninstall]"
source=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
venv=$HOME/.local/share/jp-trainer/venv
bin=$HOME/.local/bin
jp=$venv/bin/jp-trainer
hooks=yes extras='' action=install

fail() {
    printf '%s\n' "$1" >&2
    exit "${2-1}"
}

is_ours() {
    [ "$(readlink "$bin/$1")" = "$venv/bin/$1" ]
}

# Some dependencies have no wheel for a later Python, and building them would need Rust.
find_python() {
    for python in python3 python3.14 python3.13 python3.12 python3.11; do
        "$python" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' 2>/dev/null && return
    done
    fail "jp-trainer needs Python 3.11 to 3.14, or uv. Install one, and run this again."
}

install_package() {
    if command -v uv >/dev/null; then
        "$venv/bin/python" -c 'import sys; sys.exit(sys.version_info >= (3, 15))' 2>/dev/null ||
            uv venv -q --clear --no-project --python '>=3.11,<3.15' "$venv"
        # uv splits a constraint file's path at spaces, so it is named from its own folder.
        (cd "$source" && uv pip install -q --python "$venv/bin/python" --compile-bytecode \
            --only-binary :all: --no-binary jp-trainer -c requirements.lock --reinstall-package jp-trainer .)
    else
        find_python
        "$venv/bin/python" -m pip --version >/dev/null 2>&1 || "$python" -m venv --clear "$venv" ||
            fail "Python could not make a venv. On Debian and Ubuntu, install python3-venv."
        (cd "$source" && "$venv/bin/python" -m pip install -q --disable-pip-version-check --prefer-binary -c requirements.lock .)
    fi
}

link_commands() {
    mkdir -p "$bin"
    for name in jp jp-trainer; do
        if [ -e "$bin/$name" ] && ! is_ours "$name"; then
            echo "$bin/$name is another program, and was left alone."
        else
            ln -sf "$venv/bin/$name" "$bin/$name"
            echo "Linked $bin/$name"
        fi
    done
    case :$PATH: in
    *:"$bin":*) [ "$(command -v jp)" = "$bin/jp" ] || echo "Another jp comes first on PATH. Type jp-trainer for this one." ;;
    *) echo "$bin is not on PATH. Add this to your shell's profile: export PATH=\"\$HOME/.local/bin:\$PATH\"" ;;
    esac
}

install() {
    echo "Installing jp-trainer in $venv"
    had_speech=$(find "$venv/lib" -maxdepth 3 -name pyopenjtalk 2>/dev/null || true)
    install_package
    link_commands
    status=0
    if [ -n "$hooks" ]; then
        "$jp" install --host claude || status=$?
    fi
    # The first release kept the voice in the program's own environment.
    if [ -n "$had_speech" ]; then extras="$extras speech"; fi
    for extra in $extras; do
        "$jp" extras install "$extra" || echo "The $extra extra is missing. Try again with: jp extras install $extra" >&2
    done
    printf '\n%s\n\n' "Next: jp setup, then jp placement. Here is a first question:"
    "$jp" next
    [ "$status" = 0 ] || fail "The hooks were not installed; see above. The rest is."
}

uninstall() {
    if [ -x "$jp" ]; then
        "$jp" uninstall-hooks || fail "Mend that file first, or its hooks would outlive the program."
        "$jp" digest --uninstall || true
        "$jp" service uninstall || true
        "$jp" daemon stop
    fi
    for name in jp jp-trainer; do
        if is_ours "$name"; then rm "$bin/$name"; fi
    done
    rm -rf "$venv" "${venv%/*}/extras"
    rmdir "${venv%/*}" 2>/dev/null || true
    echo "jp-trainer is removed. Your data stays in ${JP_HOME:-$HOME/.config/jp-trainer}."
}

for option; do
    case $option in
    --no-hooks) hooks='' ;;
    --speech) extras="$extras speech" ;;
    --full) extras='dictionary speech' ;;
    --uninstall) action=uninstall ;;
    -h | --help) echo "$usage" && exit 0 ;;
    *) fail "Unknown option $option. $usage" 2 ;;
    esac
done
if [ "$action" = install ]; then install </dev/null; else uninstall </dev/null; fi
