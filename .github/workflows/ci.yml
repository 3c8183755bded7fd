# Each job is one command that runs locally too: `.ci/run`, or `.ci/run STEP`.
name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  ci:
    name: ${{ matrix.name }}
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - {name: "GCC 12, lint and sanitizers", step: ""}
          - {name: Clang 19, step: clang}
          - {name: libc++ 20, step: libcxx}
          - {name: Newest fmt and Catch2, step: newest}
          - {name: aarch64 under qemu-user, step: aarch64}
          - {name: Headers with mingw-w64, step: mingw}
    steps:
      - uses: actions/checkout@v4
      - if: matrix.step == '' || matrix.step == 'newest' || matrix.step == 'libcxx'
        run: apt-get update && apt-get install -y ca-certificates
      - if: matrix.step == '' || matrix.step == 'newest' || matrix.step == 'libcxx'
        uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run ${{ matrix.step }}
