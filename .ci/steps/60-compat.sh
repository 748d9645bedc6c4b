#!/usr/bin/env bash
# The readers that Maven cannot fetch, the compatibility page, and the checks on their scripts.
set -euo pipefail

.ci/install black flake8 mypy
compat-tests/run-matrix.sh --check

npm --prefix compat-tests/node run --silent lint

# Debian's copies by path, since another Python may come first on the PATH.
/usr/bin/black --quiet --check --diff compat-tests/python
/usr/bin/flake8 --max-line-length 88 compat-tests/python
/usr/bin/mypy --strict --ignore-missing-imports --cache-dir=/dev/null --no-error-summary compat-tests/python
