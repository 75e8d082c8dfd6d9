#!/bin/sh
# Checks that the pins install from wheels alone on each system of docs/reference/deployment.md. Needs uv, and installs nothing.
set -eu
cd "$(dirname -- "$0")/.."
. requirements/environment.sh

export UV_PYTHON_DOWNLOADS=never # it would fetch each Python, which it does not need for this

check() {
    for version in $PYTHONS; do
        uv pip compile --quiet --no-deps --only-binary :all: --python-platform "$1" --python-version "$version" \
            requirements/run.txt >/dev/null ||
            fail "A pin has no wheel for $1 on Python $version."
    done
}
check x86_64-manylinux_2_28
check aarch64-manylinux_2_28
check x86_64-pc-windows-msvc
check aarch64-pc-windows-msvc
export MACOSX_DEPLOYMENT_TARGET=11.0
check x86_64-apple-darwin
export MACOSX_DEPLOYMENT_TARGET=15.0
check aarch64-apple-darwin
