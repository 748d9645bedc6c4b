#!/usr/bin/env bash
# Runs the pyarrow recipe in docs/arrow.md against the command.
set -euo pipefail

compat-tests/install-readers.sh pyarrow
.cache/pyarrow/bin/python connectors/arrow/src/test/python/check_recipe.py
