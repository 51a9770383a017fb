name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  # Clippy's lints change with each release. Keep this at Cargo.toml's rust-version.
  RUSTUP_TOOLCHAIN: "1.95"

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile default
      - run: bash .ci/run

  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
        python: ["3.11", "3.12", "3.13", "3.14", "3.14t", "3.15"]
    runs-on: ${{ matrix.os }}
    env:
      PYTHONUTF8: "1"
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        id: target
        with:
          python-version: ${{ matrix.python }}
          update-environment: false
      # The build and test tools run on an interpreter for which they all have wheels.
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: python -m pip install uv && uv pip install --system --group wheels --group upb
      - name: Build the wheel
        env:
          TARGET_PYTHON: ${{ steps.target.outputs.python-path }}
        run: |
          set -- --release --out dist --interpreter "$TARGET_PYTHON"
          if [ "$RUNNER_OS" = Linux ]; then
            set -- "$@" --zig --compatibility manylinux2014
          fi
          maturin build "$@"
      - name: Test the wheel with no Rust on PATH
        env:
          TARGET_PYTHON: ${{ steps.target.outputs.python-path }}
        run: python scripts/test_wheel.py dist "$TARGET_PYTHON"
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}-${{ matrix.python }}
          path: dist

  musl-wheels-and-sdist:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: mamba-org/setup-micromamba@v2
      - run: |
          targets=({x86_64,aarch64}-unknown-linux-musl)
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
          rustup target add "${targets[@]}"
          scripts/wheels "${targets[@]}"
      - name: Decode a recorded reply on Alpine
        run: |
          docker run --rm --volume "$PWD:/src:ro" python:3.13-alpine sh -ec '
            pip install --no-index --only-binary :all: --find-links /src/dist k8sfast
            python /src/scripts/smoke_test.py'
      - name: Install from the sdist
        run: python -m pip install dist/*.tar.gz && python scripts/smoke_test.py
      - uses: actions/upload-artifact@v4
        with:
          name: musl-wheels-and-sdist
          path: dist
