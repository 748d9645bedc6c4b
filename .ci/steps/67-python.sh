#!/usr/bin/env bash
# Checks the Python package's twins, installs it as users do, and tests what was installed.
set -euo pipefail

.ci/install python3-venv clang-19 lld-19
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/twins" "$work/faulty"

python/build-twins "$work/twins"
diff -r "$work/twins" python/src/inlay/_sandbox/twins

/usr/bin/python3 -m venv "$work/venv"
pip=("$work/venv/bin/pip" --quiet --disable-pip-version-check)
"${pip[@]}" install --no-compile -r python/tests/requirements.txt
"${pip[@]}" wheel --no-deps --wheel-dir "$work" ./python
"${pip[@]}" install "$work"/inlay_parquet-*.whl

[[ -f examples/uuid-encoding/target/uuid-encoding.jar ]] || .ci/steps/60-example-encoding.sh

# The Java reader's tests leave their faulty files behind, for this reader to try.
JAVA_TOOL_OPTIONS="-Djava.io.tmpdir=$work/faulty -Djunit.jupiter.tempdir.cleanup.mode.default=never" \
  mvn -q -B -pl compat-tests -am test -Dtest='FaultyFileTest,CostlyFileTest'

INLAY_FAULTY_FILES=$work/faulty "$work/venv/bin/pytest" -q python --junitxml="$work/report.xml"
if grep -q '<skipped' "$work/report.xml"; then
  echo "Python: some tests were skipped" >&2
  exit 1
fi
