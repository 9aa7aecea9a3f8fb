name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  # A Linux package runs on the system that built it and on newer ones, so it is built on Debian 12.
  linux:
    runs-on: ubuntu-latest
    container: python:3.13-bookworm
    steps:
      - uses: actions/checkout@v5
      - name: Install Qt's system libraries, and the fonts and PDF reader that tests use
        run: |
          apt-get update
          python -c "from navigator.cli.libraries import PACKAGES; print(*PACKAGES)" | xargs apt-get install -y
          apt-get install -y fonts-noto-cjk fonts-noto-color-emoji poppler-utils
      - run: python run.py test
      - run: python run.py package
      - uses: actions/upload-artifact@v6
        with:
          name: linux
          path: dist/*
          if-no-files-found: error

  others:
    strategy:
      fail-fast: false
      matrix:
        # A disk image runs only on the kind of processor that built it, so there is a Mac of each.
        system: [windows-latest, macos-15, macos-15-intel]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis -y
      - run: python run.py test
      - run: python run.py package
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.system }}
          path: dist/*
          if-no-files-found: error

  publish:
    needs: [linux, others]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - name: Draft a release with the installers
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --title "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY"
