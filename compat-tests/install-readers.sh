#!/usr/bin/env bash
# Installs the readers that Maven cannot: usage: install-readers.sh [pyarrow] [node]
# With no argument it installs both. A second run does nothing until a pinned version changes.
#   pyarrow -> .cache/pyarrow/bin/python   (conda-forge, through micromamba, mamba or conda)
#   node    -> compat-tests/node/node_modules   (npm)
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

[ $# -gt 0 ] || set -- pyarrow node
for part in "$@"; do
  case $part in
    pyarrow) install_pyarrow ;;
    node) install_node ;;
    *) fail "unknown part '$part'; the parts are pyarrow and node" ;;
  esac
done
