# Runs the Rust and Python tests on each system, for each push.
name: Test

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, python: "3.10" }
          - { runner: macos-15, python: "3.13" }
          - { runner: windows-2025, python: "3.12" }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    steps:
      # The fixtures and the pinned reports must keep their line ends.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install --upgrade pip
      - run: python -m pip install . --group test
      - run: cargo test --locked
      - run: python -m pytest -n auto --dist loadgroup
