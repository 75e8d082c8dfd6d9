# shellcheck shell=sh
# Sourced by run.sh and run_tests.sh, with $root set. `prepare NAME` makes an environment from
# requirements/NAME.txt, unless it is up to date, and leaves its folder in $environment.

# Modules are compiled as they are first used, which is quicker than pip compiling them all. If that were
# not kept, every start would take three times as long.
unset PYTHONDONTWRITEBYTECODE

fail() {
    echo "Error: $*" >&2
    exit 1
}

find_python() {
    if [ -n "${PYTHON:-}" ]; then set -- "$PYTHON"; else set -- python3 python3.14 python3.13 python3.12 python3.11 python; fi
    for python in "$@"; do
        version=$("$python" -c 'import sys; print("%d.%d" % sys.version_info[:2]); sys.exit(sys.version_info < (3, 11))' 2>/dev/null) && return
        too_old=${too_old:-$version}
    done
    fail "Simple Jack needs Python 3.11 or later, and found ${too_old:-none}. Install one, or name it: PYTHON=/path/to/python3 $0"
}

prepare() {
    find_python
    environment="${root:?}/.venv-$1-$version"
    pins="$root/requirements/$1.txt"
    # The folder counts too, because an environment does not survive being moved.
    wanted=$({ echo "$root"; cat "$pins" "$root/pyproject.toml"; } | cksum)
    if [ -x "$environment/bin/python" ] && [ "$(cat "$environment/installed" 2>/dev/null)" = "$wanted" ]; then
        return
    fi

    "$python" -c 'import ensurepip, venv' 2>/dev/null ||
        fail "Python's venv module is missing. On Debian or Ubuntu, run: sudo apt install python$version-venv"
    [ -w "$root" ] || fail "Cannot write to $root. Run this once as the folder's owner."
    echo "Installing into $environment. This happens once for each version." >&2
    "$python" -m venv --clear "$environment" >&2 || fail "Could not make $environment."
    { pip_install --require-hashes --requirement "$pins" && pip_install --no-build-isolation --editable "$root"; } ||
        fail "The installation failed, as pip says above. Check the network, and run $0 again."
    echo "$wanted" >"$environment/installed"
}

pip_install() {
    "$environment/bin/python" -m pip install --quiet --disable-pip-version-check --no-deps --no-compile "$@" >&2 </dev/null
}
