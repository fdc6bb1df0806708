# The tests on real Windows, macOS and arm64, which `make platforms` can only imitate or compile for.
name: Tests

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, ubuntu-24.04-arm]
        python: ["3.11", "3.15"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      ISTANBUL_DISCOVERY: loopback
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install --upgrade "pip>=25.1" "setuptools>=77" "Cython>=3.1"
      - run: python -m pip install --group test .
      - run: python -m pytest --numprocesses=auto --dist=worksteal --quiet
