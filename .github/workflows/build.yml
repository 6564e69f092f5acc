name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, python: "3.13", architecture: x64, file: tetris-linux-x64 }
          - { os: ubuntu-24.04, python: "3.8", architecture: x64 }
          - { os: ubuntu-latest, python: "3.15", architecture: x64 }
          - { os: windows-latest, python: "3.13", architecture: x64, file: tetris.exe }
          - { os: windows-latest, python: "3.8", architecture: x86, file: tetris-win7-x86.exe, options: --win7 }
          - { os: macos-latest, python: "3.13", architecture: arm64, file: tetris-macos-arm64 }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          architecture: ${{ matrix.architecture }}
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y xvfb xdotool x11-xkb-utils alsa-utils fonts-noto-cjk
      - run: python tools/check.py --all
      - if: matrix.architecture == 'x86'
        name: Find the C runtime that Windows 7 may lack
        run: |
          runtime=$(find "/c/Program Files (x86)/Windows Kits/10/Redist" -type d -path '*/ucrt/DLLs/x86' | sort | tail -n 1)
          cygpath -w "$runtime" >> "$GITHUB_PATH"
      - if: matrix.file
        env:
          FILE: ${{ matrix.file }}
        run: |
          python tools/build_exe.py ${{ matrix.options }}
          mkdir release
          if [ "$RUNNER_OS" = Windows ]; then built=dist/tetris.exe; else built=dist/tetris; fi
          if [ -d dist/win7 ]; then built=dist/win7/tetris.exe; fi
          cp "$built" "release/$FILE"
          cp "$built.LICENSES.txt" "release/$FILE.LICENSES.txt"
          if [ "$RUNNER_OS" = Linux ]; then xvfb-run "$built" --self-test; else "$built" --self-test; fi
      - if: matrix.file
        uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.file }}
          path: release/

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: release
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
        run: |
          (cd release && sha256sum -- *) > SHA256SUMS.txt
          gh release create "$GITHUB_REF_NAME" release/* SHA256SUMS.txt --repo "$GITHUB_REPOSITORY" --generate-notes
