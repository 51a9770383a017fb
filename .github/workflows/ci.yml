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
        target:
          - x86_64-unknown-linux-gnu
          - aarch64-unknown-linux-gnu
          - x86_64-unknown-linux-musl
          - aarch64-unknown-linux-musl
          - x86_64-apple-darwin
          - aarch64-apple-darwin
          - x86_64-pc-windows-gnullvm
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: mamba-org/setup-micromamba@v2
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target ${{ matrix.target }}
      - run: scripts/wheels --no-test ${{ matrix.target }}
      - uses: actions/upload-artifact@v4
        with:
          name: wheels-${{ matrix.target }}
          path: dist/*.whl
      - if: matrix.target == 'x86_64-unknown-linux-gnu'
        uses: actions/upload-artifact@v4
        with:
          name: sdist
          path: dist/*.tar.gz

  test-wheels:
    needs: wheels
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
        python: ["3.11", "3.12", "3.13", "3.14", "3.14t", "3.15"]
    runs-on: ${{ matrix.os }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          pattern: wheels-*
          merge-multiple: true
          path: dist
      - uses: actions/setup-python@v6
        id: target
        with:
          python-version: ${{ matrix.python }}
          update-environment: false
      # The test tools run on an interpreter for which they all have wheels.
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install uv && uv pip install --system --group upb
      - name: Test the wheel with no Rust on PATH
        env:
          TARGET_PYTHON: ${{ steps.target.outputs.python-path }}
        run: python scripts/test_wheel.py --extras dist "$TARGET_PYTHON"

  test-musl-wheels:
    needs: wheels
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          pattern: wheels-*-musl
          merge-multiple: true
          path: dist
      - name: Run the corpus and object tests on Alpine
        run: |
          docker run --rm --volume "$PWD:/src" --workdir /src python:3.13-alpine sh -ec '
            pip install uv && uv pip install --system --group upb
            python scripts/test_wheel.py dist python tests/test_corpus.py tests/test_object_*.py'

  test-sdist:
    needs: wheels
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: sdist
          path: dist
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: python -m pip install dist/*.tar.gz && python scripts/smoke_test.py

  release:
    if: github.ref_type == 'tag'
    needs: [check, test-wheels, test-musl-wheels, test-sdist]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
          path: dist
      - name: Attach the wheels and the sdist to a release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          # The tag must name the version that was built.
          test -f "dist/k8sfast-${GITHUB_REF_NAME#v}.tar.gz"
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes dist/*
