# Sourced by the other scripts. It moves to the repository's root.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

step() {
    printf '\n==> %s\n' "$*"
}

fail() {
    printf 'error: %s\n' "$*" >&2
    exit 1
}

# install REASON PACKAGE...: installs the Debian packages, or says what to install elsewhere.
install() {
    local reason=$1 as_root=()
    shift
    command -v apt-get >/dev/null ||
        fail "$reason. Install your system's equivalent of these Debian packages: $*"
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    step "$reason, so this script will now install: $*"
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
}

# install_wheels FOLDER PACKAGE...: unpacks Python packages into a new folder, all or none.
install_wheels() {
    rm -rf "$1.partial"
    python3 -m pip install -q --no-deps --ignore-installed --prefix "$1.partial" "${@:2}"
    mv "$1.partial" "$1"
}

# check TITLE COMMAND...: runs a command, and shows its output only if it fails. Otherwise it shows
# how many tests passed, and what they skipped.
check() {
    local log=target/logs/${1//[^A-Za-z]/-}.log start=$SECONDS status
    mkdir -p target/logs
    # Testing the status on the same line would switch `set -e` off inside the command.
    set +e
    (set -e; "${@:2}") >"$log" 2>&1
    status=$?
    set -e
    step "$1"
    if [ $status != 0 ]; then
        cat "$log"
        fail "$1: that step failed"
    fi
    sed -n 's/^\.*\(skipped[ :]\)/\1/p' "$log" | sort -u
    awk -v seconds=$((SECONDS - start)) '/^test result: ok/ { tests += $4 }
        END { printf "ok%s in %d s\n", tests ? ", " tests " passed" : "", seconds }' "$log"
}
