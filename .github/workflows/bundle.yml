# The Windows and macOS builds are untested.
name: Bundle

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: windows-latest
            folder: genre-desktop
          - os: macos-latest
            folder: Genre Desktop.app
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: "3.11"
      - run: uv run --group bundle pyinstaller --noconfirm packaging/genre-desktop.spec
      # An artifact alone would lose the symbolic links and the permission to run.
      - run: tar -czf bundle.tar.gz -C dist "${{ matrix.folder }}"
      - uses: actions/upload-artifact@v4
        with:
          name: genre-desktop-${{ matrix.os }}
          path: bundle.tar.gz
