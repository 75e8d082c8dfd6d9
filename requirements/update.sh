#!/bin/sh
# Writes the pins afresh from pyproject.toml, for every system and Python. Needs uv.
# Versions stay as they are unless you add --upgrade, or --upgrade-package NAME.
set -eu
cd "$(dirname -- "$0")/.."

compile() {
    uv pip compile --quiet --universal --generate-hashes --python-version 3.11 \
        --custom-compile-command requirements/update.sh pyproject.toml requirements/build.in "$@"
}
compile --output-file requirements/run.txt "$@"
compile --output-file requirements/test.txt --extra dev --constraint requirements/run.txt "$@"
