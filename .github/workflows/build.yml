name: Test and package

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
    inputs:
      publish:
        description: Publish the lessons on GitHub Pages
        type: boolean

permissions:
  contents: read

env:
  IMPETUS_SOURCE_URL: ${{ github.server_url }}/${{ github.repository }}/tree/${{ github.sha }}

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
      - run: scripts/web
      - run: scripts/test
      - run: build/impetus page --all -o site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site
      - uses: actions/upload-artifact@v7
        with:
          name: player
          path: build-web/player.js
      - run: cpack
        working-directory: build
      - uses: actions/upload-artifact@v7
        with:
          name: impetus-linux
          path: build/*.deb
          if-no-files-found: error

  site:
    if: inputs.publish
    needs: linux
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

  bundle:
    needs: linux
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: windows-2022, triplet: x64-windows, package: "impetus-*.exe"}
          - {os: macos-15, triplet: arm64-osx, package: "impetus-*.dmg"}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          name: player
          path: build-web
      - uses: jurplel/install-qt-action@v4
        with:
          version: "6.8.*"
          modules: qtcharts
      - name: Install the other libraries
        run: vcpkg install --triplet ${{ matrix.triplet }} eigen3 nlohmann-json giflib libzip pkgconf
      - name: Configure
        run: >
          cmake -S . -B build -DCMAKE_BUILD_TYPE=Release -DIMPETUS_BUNDLE=ON -DX_VCPKG_APPLOCAL_DEPS_INSTALL=ON
          -DCMAKE_TOOLCHAIN_FILE="$VCPKG_INSTALLATION_ROOT/scripts/buildsystems/vcpkg.cmake"
          -DPKG_CONFIG_ARGN=--static
      - run: cmake --build build --config Release --parallel 2
      - run: ctest --test-dir build -C Release --output-on-failure
      - run: cpack -C Release -B package
        working-directory: build
      - uses: actions/upload-artifact@v7
        with:
          name: impetus-${{ matrix.os }}
          path: build/package/${{ matrix.package }}
          if-no-files-found: error
