name: Install Ship
description: Puts CMake 4.4, and the portable archive that the job `ship` built, on PATH.

outputs:
  cmake-version:
    description: The installed CMake's version.
    value: ${{ steps.install.outputs.cmake-version }}

runs:
  using: composite
  steps:
    - uses: actions/download-artifact@v8
      with:
        name: ship
        path: ${{ runner.temp }}/ship
    - id: install
      shell: bash
      working-directory: ${{ runner.temp }}/ship
      run: |
        tar xf ship-*-Linux.tar.gz --strip-components=1
        PIPX_BIN_DIR=$PWD/bin pipx install 'cmake==4.4.*'
        echo "$PWD/bin" >>"$GITHUB_PATH"
        echo "cmake-version=$(bin/cmake --version | sed -n 's/^cmake version //p')" >>"$GITHUB_OUTPUT"
