name: check-unique

on: [push, pull_request]

permissions:
  contents: read

defaults:
  run:
    working-directory: .

jobs:
  check-unique:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      # pzc is not on PyPI, so installing it by its name alone could fetch someone else's package.
      - name: Install pzc
        env:
          PZC_SOURCE: ${{ vars.PZC_SOURCE }}
        run: |
          if [ -n "$PZC_SOURCE" ]; then
            python -m pip install "pzc @ $PZC_SOURCE"
          elif ls vendor/pzc-*.whl 2>/dev/null; then
            python -m pip install vendor/pzc-*.whl
          else
            echo "::error::Commit a wheel of pzc in vendor/, or set the variable PZC_SOURCE to its URL."
            exit 1
          fi
      - run: make check-unique PZC=pzc
