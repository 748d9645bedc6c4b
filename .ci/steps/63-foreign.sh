#!/usr/bin/env bash
# Wrapped files must give the values that uproot, laspy and NumPy read, through every reader.
set -euo pipefail

.ci/install python3-venv clang-19 lld-19
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/files"

importers/build-decoders "$work/decoders"
diff -r "$work/decoders" importers/src/main/resources/dev/inlay/importers

/usr/bin/python3 -m venv "$work/venv"
"$work/venv/bin/pip" --quiet --disable-pip-version-check install --no-compile \
  --constraint python/tests/requirements.txt -r compat-tests/src/test/foreign/requirements.txt ./python
for script in importers/src/test/python/make_*.py; do
  "$work/venv/bin/python" "$script" "$work/files"
done

# The first command is the one in docs/foreign.md.
mvn -q -B -f examples/pom.xml -Pnpy -pl npy-importer -am package -Dtest='Npy*'
mvn -q -B -f examples/npy-importer/pom.xml spotless:check
mvn -q -B -f compat-tests/src/test/foreign/spark.xml dependency:build-classpath \
  -Dmdep.includeScope=runtime -Dmdep.outputFile="$work/spark"
connector=$(find connectors/spark/target -maxdepth 1 -regex '.*/inlay-spark-[0-9.]+\(-SNAPSHOT\)?\.jar')

./inlay --version >/dev/null
LC_ALL=C.UTF-8 SPARK_LOCAL_IP=127.0.0.1 "$work/venv/bin/python" compat-tests/src/test/foreign/check.py \
  "$work/files" cli/target/launcher/lib examples/npy-importer/target/npy-importer.jar \
  "$(<"$work/spark"):$connector"
