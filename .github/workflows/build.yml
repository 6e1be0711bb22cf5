# This workflow passes actionlint. It has not been run.
name: Build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.system }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: Linux, runner: ubuntu-24.04 }
          - { system: macOS, runner: macos-15 }
          - { system: Windows, runner: windows-2025 }
    steps:
      - name: Keep line endings, which golden files and shell scripts depend on
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # The version counts the commits.
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
          cache-dependency-path: frontend/package-lock.json

      - name: Test and package on Linux
        if: runner.os == 'Linux'
        run: |
          # The sandbox and the agents' own need user namespaces, which Ubuntu restricts.
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
          .ci/run
          make dist

      - name: Test and package on macOS
        if: runner.os == 'macOS'
        run: |
          brew install bash tmux
          make dist-app
          build/dist/Sayso.app/Contents/MacOS/sayso check '=rm -rf ~' | tee verdict || true
          grep -qi deny verdict
          go test -count=1 ./backend/... ./app/... ./tray/...

      # The other tests set their machines up with a Unix shell. On Linux they cover Windows's paths and PowerShell.
      - name: Test and package on Windows
        if: runner.os == 'Windows'
        run: |
          choco install make zip --no-progress
          make dist-windows
          build/dist/windows-amd64/sayso.exe check 'git push --force' | tee verdict || true
          grep -qi deny verdict
          go test -count=1 ./backend/text/... ./backend/analysis/word ./backend/analysis/cmdline ./backend/analysis/inline/...

      - uses: actions/upload-artifact@v4
        with:
          name: sayso-${{ matrix.system }}
          if-no-files-found: error
          path: |
            build/dist/sayso[-_]*
            build/dist/SHA256SUMS
