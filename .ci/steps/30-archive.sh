#!/bin/bash
# Unpacks the install archive outside the checkout and uses it, on Java 17 and, where present, 25.
set -euo pipefail
archive=$(echo "$PWD"/cli/target/inlay-*.tar.gz)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/a folder"
cd "$work/a folder"
tar -xzf "$archive" --strip-components=1
ln -s "$PWD/bin/inlay" "$work/inlay"
sample=$PWD/share/sample.parquet
completion=$PWD/share/bash-completion/completions/inlay
cd "$work"

# Runs the command, which must succeed and leave standard error empty.
inlay() {
  if ! LC_ALL=C ./inlay "$@" >out 2>err || [ -s err ]; then
    echo "inlay $* failed or was noisy on $JAVA_HOME:" >&2
    cat err >&2
    exit 1
  fi
}

bash -c 'source "$1" && complete -p inlay' - "$completion" >/dev/null
grep -q -- --where "$completion"

default=$(dirname "$(dirname "$(readlink -f "$(command -v java)")")")
for JAVA_HOME in "$default" $(find /usr/lib/jvm -maxdepth 1 -type d -name '*-25-*'); do
  export JAVA_HOME
  inlay --version
  grep -q '^inlay [0-9]' out
  inlay convert "$sample" lean.parquet --force
  inlay scan lean.parquet --strict --json
  grep -q '"sandbox_pages": [1-9]' out
  inlay convert "$sample" dúal.parquet --overhead all --force
  inlay verify "file://$work/dúal.parquet" --against "$sample"
  inlay scan dúal.parquet --where "place = 'Tromsø'" --strict --json
  grep -q '"rows": 730,' out
  grep -q '"sandbox_pages": [1-9]' out
  "$(dirname "$(readlink -f inlay)")/../libexec/archive-classes"
  inlay query "SELECT count(*) FROM read_inlay('dúal.parquet')" --format csv
  grep -qx 14600 out
  ./inlay cat dúal.parquet 2>err | head -n 1 >/dev/null
  [ ! -s err ]
  echo "The archive works on $JAVA_HOME"
done
