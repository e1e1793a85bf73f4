# shellcheck shell=sh
# Source this file, then call: require_packages DEBIAN_PACKAGE...
# Where there is apt, it installs those that are lacking; NAME:ARCH asks for another architecture's package.
# Elsewhere it names them and goes on, since the system may have them under other names.

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

package_is_installed() {
    dpkg-query --show --showformat='${db:Status-Status} ${Architecture}\n' "$1" 2>/dev/null |
        case $1 in
        *:*) grep -q '^installed ' ;;
        *) grep -Eqx "installed (all|$(dpkg --print-architecture))" ;;
        esac
}

require_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This needs your system's equivalents of the Debian packages: $*" >&2
        return 0
    fi
    for package; do
        shift
        package_is_installed "$package" || set -- "$@" "$package"
    done
    [ $# -gt 0 ] || return 0

    echo "Installing the packages that are lacking: $*" >&2
    for package; do
        case $package in *:*) as_root dpkg --add-architecture "${package#*:}" || return ;; esac
    done
    as_root apt-get update -qq >&2 &&
        as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get install -qq --no-install-recommends -o DPkg::Lock::Timeout=300 "$@" >/dev/null
}
