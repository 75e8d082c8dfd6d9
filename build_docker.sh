#!/bin/sh
# Builds an image that holds the tests and all that they need:
#   ./build_docker.sh simple_jack
#   docker run -t simple_jack ./run_tests.sh
# The smaller image for serving is a plain `docker build .`.
set -eu
exec docker build --target test --tag "${1:-simple_jack}" "$(dirname -- "$0")"
