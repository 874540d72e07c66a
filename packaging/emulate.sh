#!/usr/bin/env bash
# Runs this checkout on an x86 Debian as if on another machine: on Arm under QEMU, or on Windows' Python under Wine.
#
#   packaging/emulate.sh arm|windows                 installs, then runs the checks in emulated.py
#   packaging/emulate.sh arm|windows ARGUMENT...     installs, then runs that machine's Python with the arguments
#
# It needs uv, micromamba and Debian's qemu-user-static, libc6-arm64-cross, wine and wine64.
# All that it fetches is kept in $EMULATED, or build/emulated.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
machine=${1:-}
folder=${EMULATED:-$root/build/emulated}/$machine
older=()

case $machine in
arm)
    conda=(--platform linux-aarch64 libstdcxx) wheels=aarch64-manylinux_2_36 site=$folder/python/lib/python3.12/site-packages
    python=(qemu-aarch64-static -cpu neoverse-n1 -L /usr/aarch64-linux-gnu -E "LD_LIBRARY_PATH=$folder/python/lib"
        "$folder/python/bin/python3.12")
    ;;
windows)
    conda=(--platform win-64) wheels=x86_64-pc-windows-msvc site=$folder/python/Lib/site-packages
    # Wine lacks the ICU that Qt 6.10 takes from Windows, the WinRT class that Qt's real windows ask for their
    # colours, and some C functions that NumPy calls.
    older=("PySide6-Essentials<6.10")
    python=(env "WINEPREFIX=$folder/wine" WINEDEBUG=-all "WINEDLLOVERRIDES=ucrtbase=n,b;mscoree,mshtml=" LC_ALL=C.UTF-8
        WINEQT_QPA_PLATFORM=offscreen wine "$folder/python/python.exe")
    ;;
*)
    echo "usage: $0 arm|windows [ARGUMENT...]" >&2
    exit 2
    ;;
esac
shift

if [ ! -d "$folder/python" ]; then
    micromamba create --quiet --yes --no-pyc --prefix "$folder/python" --channel conda-forge "${conda[@]}" python=3.12 >&2
    rm -f "$folder/python/DLLs/_wmi.pyd" # it hangs under Wine, and Python does without it
fi
uv pip install --quiet --target "$site" --python-version 3.12 --python-platform "$wheels" \
    --reinstall-package trickwatch "$root" "${older[@]}"

unset PYTHONPATH
if [ $# -gt 0 ]; then
    exec "${python[@]}" -P "$@"
fi
exec "${PYTHON:-$root/.venv/bin/python}" "$root/packaging/emulated.py" "$machine" "${python[@]}" -P
