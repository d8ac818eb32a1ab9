name: release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  # The only job that needs a compiler. The others run Ship's portable archive.
  ship:
    runs-on: ubuntu-latest
    container: debian:12
    defaults:
      run:
        shell: bash -el {0} # A login shell activates the micromamba environment.
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v7
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: ship-tools
          create-args: --channel conda-forge gxx=16 cmake=4.4
      - run: CFLAGS=--sysroot=/ CXXFLAGS=--sysroot=/ scripts/ship doctor --setup
      - run: cpack -G TGZ
        working-directory: build/tool
      - uses: actions/upload-artifact@v7
        with:
          name: ship
          path: build/tool/ship-*-Linux.tar.gz

  target:
    needs: ship
    strategy:
      fail-fast: false
      matrix:
        target: [linux-x86, linux-x64, win32, win64]
    runs-on: ubuntu-latest
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/install-ship
        id: ship
      - name: Allow the user namespaces that the runtime tests' sandbox needs
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - uses: actions/cache@v6
        with:
          path: ~/.cache/ship
          # An entry is immutable, so the key covers CMake's version and every lock.
          key: ship-${{ matrix.target }}-${{ steps.ship.outputs.cmake-version }}-${{ hashFiles('ship.*', 'packaging/share/**', 'packaging/src/**', 'cmake/**') }}
          restore-keys: ship-${{ matrix.target }}-
      - run: ship release --target "$TARGET"
      - run: ship release --embed --target "$TARGET"
      - uses: actions/upload-artifact@v7
        with:
          name: part-${{ matrix.target }}
          path: dist

  merge:
    if: github.ref_type == 'tag'
    needs: target
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/install-ship
      - uses: actions/download-artifact@v8
        with:
          pattern: part-*
          path: build/parts
      - name: Merge and sign
        env:
          MINISIGN_KEY: ${{ secrets.MINISIGN_KEY }} # The file that `minisign -G -W` writes.
        run: |
          (umask 077 && printf '%s\n' "$MINISIGN_KEY" >"$RUNNER_TEMP/key")
          ship merge --strict --sign "$RUNNER_TEMP/key" build/parts/*
      - uses: actions/upload-artifact@v7
        with:
          name: dist
          path: dist
