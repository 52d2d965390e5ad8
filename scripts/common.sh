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
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@"
}
