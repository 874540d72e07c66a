#!/usr/bin/env bash
# Checks with uv that every system gets a wheel of each dependency, so that no user's pip starts a compiler.
set -euo pipefail
cd "$(dirname "$0")/.."
export MACOSX_DEPLOYMENT_TARGET=13.0
status=0
for python in 3.11 3.14 3.15; do
    for system in {aarch64,x86_64}-apple-darwin x86_64-pc-windows-msvc {x86_64,aarch64}-manylinux_2_35; do
        [ "$python $system" != "3.15 x86_64-apple-darwin" ] || continue # OpenVINO has left the Intel Mac
        compile=(uv pip compile pyproject.toml --quiet --no-header --no-annotate "$@"
            --python-version "$python" --python-platform "$system")
        # What an installer takes when it may build must be what it takes when it may not.
        if wheels=$("${compile[@]}" --only-binary :all:) && taken=$("${compile[@]}") &&
            diff <(echo "$wheels") <(echo "$taken"); then
            echo "ok     $system, Python $python: $(grep -iE '^(opencv|openvino=|pyside)' <<<"$wheels" | xargs)"
        else
            echo "FAILED $system, Python $python"
            status=1
        fi
    done
done
exit $status
