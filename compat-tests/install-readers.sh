#!/usr/bin/env bash
# Installs the readers that Maven cannot: usage: install-readers.sh [pyarrow] [node] [inlay]
# With no argument it installs all. A second run does nothing until a pinned version changes.
#   pyarrow -> .cache/pyarrow/bin/python   (conda-forge, through micromamba, mamba or conda)
#   node    -> compat-tests/node/node_modules   (npm)
#   inlay   -> .cache/inlay-python/bin/python   (pip; it runs the package in python/ in place)
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)

fail() {
  echo "install-readers: $1" >&2
  exit 1
}

install_pyarrow() {
  local pins="$here/python/environment.yml" prefix conda
  prefix="$(dirname "$here")/.cache/pyarrow"
  if cmp -s "$pins" "$prefix/installed.yml"; then
    return
  fi
  conda=$(command -v micromamba || command -v mamba || command -v conda) ||
    fail "pyarrow comes from conda-forge: put micromamba, mamba or conda on the PATH"
  rm -rf "$prefix"
  "$conda" env create --quiet --yes --prefix "$prefix" --file "$pins" >/dev/null
  cp "$pins" "$prefix/installed.yml"
}

install_node() {
  local pins="$here/node/package-lock.json" stamp="$here/node/node_modules/installed.json"
  if cmp -s "$pins" "$stamp"; then
    return
  fi
  command -v npm >/dev/null || fail "the JavaScript readers need Node.js 20 or later, with npm"
  (
    cd "$here/node"
    # The lock file pins everything but Polars' native build. That asks for Node 22, so an older npm
    # would skip it unless it is named; it runs on Node 20 all the same.
    platform=$(node -p 'process.platform + "-" + process.arch + (process.platform === "linux" ? "-gnu" : "")')
    version=$(node -p 'require("./package.json").dependencies["nodejs-polars"]')
    rm -rf node_modules
    npm install --no-save --ignore-scripts --loglevel=error "nodejs-polars-$platform@$version"
  ) >/dev/null
  cp "$pins" "$stamp"
}

install_inlay() {
  local package="$here/../python" prefix="$here/../.cache/inlay-python"
  if cat "$package"/{pyproject.toml,tests/requirements.txt} | cmp -s - "$prefix/installed"; then
    return
  fi
  python3 -m venv --clear "$prefix" || fail "Inlay's package needs Python 3.11 or later, with venv"
  "$prefix/bin/pip" install --quiet --disable-pip-version-check --no-compile \
    --constraint "$package/tests/requirements.txt" --editable "$package"
  cat "$package"/{pyproject.toml,tests/requirements.txt} >"$prefix/installed"
}

[ $# -gt 0 ] || set -- pyarrow node inlay
for part in "$@"; do
  case $part in
    pyarrow) install_pyarrow ;;
    node) install_node ;;
    inlay) install_inlay ;;
    *) fail "unknown part '$part'; the parts are pyarrow, node and inlay" ;;
  esac
done
