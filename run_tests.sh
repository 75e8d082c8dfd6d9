#!/bin/sh
# Runs the tests in an environment of their own, made from pinned versions.
#   ./run_tests.sh tests/live -x   arguments go to pytest
#   ./run_tests.sh --watch         runs them again at every change
set -eu
root=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd -P)
. "$root/requirements/environment.sh"
prepare test
cd "$root"
PATH="$programs:$PATH"

runner=pytest
for word in "$@"; do
    shift
    if [ "$word" = --watch ]; then runner=watch; else set -- "$@" "$word"; fi
done
if [ "$runner" = watch ]; then
    exec pytest-watcher "$root" --now --patterns '**/*.py,**/*.js,**/*.css,**/*.html' "$@"
fi
exec pytest "$@"
