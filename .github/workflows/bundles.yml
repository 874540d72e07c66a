# Builds the app that needs no Python for each system, and runs it away from the checkout.
name: Bundles

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  bundle:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          # In Debian 12, which is older than any runner: a bundle needs a C library no older than the one it was built with.
          - { name: linux-x86_64, runner: ubuntu-24.04, container: "python:3.12-bookworm", wheels: x86_64-manylinux_2_35, program: trickwatch/trickwatch }
          - { name: windows-x86_64, runner: windows-2022, wheels: x86_64-pc-windows-msvc, program: trickwatch/trickwatch-cli.exe }
          - { name: macos-arm64, runner: macos-15, wheels: aarch64-apple-darwin, program: Trickwatch.app/Contents/MacOS/trickwatch }
          - { name: macos-x86_64, runner: macos-15-intel, wheels: x86_64-apple-darwin, program: Trickwatch.app/Contents/MacOS/trickwatch }
    defaults:
      run:
        shell: bash
    env:
      ARCHIVE: trickwatch-${{ matrix.name }}.${{ startsWith(matrix.name, 'linux') && 'tar.gz' || 'zip' }}
      MACOSX_DEPLOYMENT_TARGET: "13.0"
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        if: runner.os != 'Linux'
        with:
          python-version: "3.12"

      - name: Install the libraries that Qt leaves to the system, and jq
        if: runner.os == 'Linux'
        run: ./install.sh test && apt-get install -qqy jq

      # Left to itself, an installer takes wheels that need the runner's own macOS.
      - name: Build
        run: |
          python -m pip install uv
          uv pip install --system --python-platform ${{ matrix.wheels }} ".[bundle]"
          pyinstaller --noconfirm packaging/trickwatch.spec

      - name: Pack, and unpack elsewhere
        run: |
          case $RUNNER_OS in
          Linux) tar -C dist -czf "$ARCHIVE" trickwatch && tar -C "$RUNNER_TEMP" -xzf "$ARCHIVE" ;;
          macOS) ditto -c -k --keepParent dist/Trickwatch.app "$ARCHIVE" && ditto -x -k "$ARCHIVE" "$RUNNER_TEMP" ;;
          Windows) 7z a "$ARCHIVE" ./dist/trickwatch && 7z x "$ARCHIVE" -o"$RUNNER_TEMP" ;;
          esac

      - name: Run doctor and the demo
        run: |
          cd "$RUNNER_TEMP"
          ./${{ matrix.program }} doctor
          ./${{ matrix.program }} demo --json | tee demo.json
          jq --exit-status '.deals[0] | .complete and .infractions[0].kind == "revoke"' demo.json

      # Each of these loads a library that PyInstaller cannot find by itself.
      - name: Use a workbook, the standings and the solver
        run: |
          cd "$RUNNER_TEMP"
          printf '[Declarer "N"]\n[Contract "7S"]\n[Deal "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"]\n' >deal.pbn
          ./${{ matrix.program }} games import "$GITHUB_WORKSPACE/tests/samples/hearts.txt"
          ./${{ matrix.program }} games export 1 --format xlsx --output game.xlsx
          ./${{ matrix.program }} score game.xlsx
          ./${{ matrix.program }} games standings
          ./${{ matrix.program }} analyse deal.pbn

      - uses: actions/upload-artifact@v4
        with:
          name: trickwatch-${{ matrix.name }}
          path: ${{ env.ARCHIVE }}
          if-no-files-found: error
