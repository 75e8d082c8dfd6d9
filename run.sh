#!/bin/sh
# Serves Simple Jack from an environment of its own, made from pinned versions.
#   ./run.sh --lan            flags go to `simple-jack serve`
#   ./run.sh createsuperuser  a word runs that command
set -eu
root=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd -P)
. "$root/requirements/environment.sh"
prepare run

case "${1:-}" in
    --version) ;;
    "" | -*) set -- serve "$@" ;;
esac
export SIMPLE_JACK_COMMAND="$0"
exec "$programs/simple-jack" "$@"
