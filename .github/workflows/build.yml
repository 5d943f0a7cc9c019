# Builds and tests with the compiler that each desktop system's own developers use.
name: Build and test

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  gcc:
    name: GCC
    runs-on: ubuntu-latest
    # The tests compare with Debian 12's Mesa, Tiled and fonts.
    container: debian:12
    timeout-minutes: 90
    env:
      FLIPBOOK_WERROR: "ON"
      LANG: C.UTF-8
    steps:
      - uses: actions/checkout@v4
      - run: ./run test

  fonts:
    name: Debian's fonts, for the other systems
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - name: Install them
        run: |
          . cmake/packages.sh
          install_packages fonts
      - uses: actions/upload-artifact@v4
        with:
          name: fonts
          path: /usr/share/fonts/truetype
          retention-days: 1

  desktop:
    name: ${{ matrix.compiler }}
    needs: fonts
    runs-on: ${{ matrix.system }}
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        include:
          - compiler: MSVC
            system: windows-latest
            suites: .
            left_out: TrueType.InstalledFontsGiveWhatTheChainLacks
          # GLFW gets no OpenGL context on GitHub's Macs, so the tests that draw are built there and not run.
          - compiler: Apple Clang
            system: macos-latest
            suites: ^(units|frame|app)$
            left_out: TrueType.InstalledFontsGiveWhatTheChainLacks:Gl*
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: fonts
          path: build/fonts
      - name: Build, with every library downloaded
        run: |
          cmake -B build -DFLIPBOOK_FETCH=all -DFLIPBOOK_TESTS=ON -DFLIPBOOK_TEST_FONTS:PATH="$PWD/build/fonts"
          cmake --build build --config Release --parallel 3

      # These machines have only OpenGL 1.1. A driver that lies beside a program is used in its place.
      - name: Install Mesa
        if: runner.os == 'Windows'
        id: msys2
        uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          install: mingw-w64-ucrt-x86_64-mesa
      - name: Put it beside the programs
        if: runner.os == 'Windows'
        env:
          MSYS2: ${{ steps.msys2.outputs.msys2-location }}
        run: |
          cp "$(cygpath "$MSYS2")"/ucrt64/bin/*.dll build
          echo GALLIUM_DRIVER=llvmpipe >> "$GITHUB_ENV"

      - name: Test
        env:
          SUITES: ${{ matrix.suites }}
          # The first of these needs Debian's fonts to be the ones that are installed.
          GTEST_FILTER: -${{ matrix.left_out }}
        run: ctest --test-dir build -C Release --output-on-failure --no-tests=error -j 2 --timeout 3000 -R "$SUITES"
      - name: Install, and build the examples against that
        run: |
          cmake --install build --config Release --prefix installed
          cmake -S examples -B build-examples -DCMAKE_BUILD_TYPE=Release -DCMAKE_PREFIX_PATH="$PWD/installed"
          cmake --build build-examples --config Release --parallel 3
          installed/bin/flipbook info assets/hero.flipbook.json
