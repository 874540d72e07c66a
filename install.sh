#!/bin/sh
# Installs Trickwatch from this checkout into .venv, with any extras named: ./install.sh test,train
set -eu
cd "$(dirname "$0")"

# Qt's wheels leave these libraries to the system. Other systems than Debian's: see docs/install.md.
packages="libegl1 libgl1 libdbus-1-3 libfontconfig1 libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4
    libxcb-keysyms1 libxcb-shape0 libxcb-randr0 libxcb-sync1 libxcb-xfixes0 libx11-xcb1 fonts-dejavu-core"
case "${1:-}" in *test*) packages="$packages xvfb x11-utils" ;; esac
case "${1:-}" in *browser*) packages="$packages chromium firefox-esr webkit2gtk-driver xvfb" ;; esac
# Debian's npm cannot be installed beside a Node.js from elsewhere, which brings its own.
case "${1:-}" in *browser*) command -v npm >/dev/null || packages="$packages nodejs npm" ;; esac

if command -v apt-get >/dev/null; then
    missing=
    for package in $packages; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
    done
    if [ -n "$missing" ]; then
        echo "Installing the system packages that are needed:$missing"
        as_root=$([ "$(id -u)" = 0 ] || echo sudo)
        # shellcheck disable=SC2086
        { $as_root apt-get update -qq && $as_root apt-get install -qqy --no-install-recommends $missing; } ||
            echo "They could not be installed. The commands will work, but the window may not." >&2
    fi
fi

python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' || [ -x .venv/bin/pip ] ||
    { echo "Trickwatch needs Python 3.11 or later; docs/install.md has ways without it." >&2 && exit 1; }
[ -x .venv/bin/pip ] || { python3 -m venv .venv && .venv/bin/pip uninstall -qqy setuptools; }
.venv/bin/pip install --quiet --prefer-binary --no-compile --editable ".${1:+[$1]}"
.venv/bin/python packaging/trim.py
