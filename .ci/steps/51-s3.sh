#!/usr/bin/env bash
# Starts moto's S3 server on 127.0.0.1, runs the tests on it, and then the manual's walk-through
# with the install archive. The Python package reads the result.
set -euo pipefail

tools=$PWD/.cache/moto
# shellcheck source=.ci/s3-server.sh
source .ci/s3-server.sh
"$tools/bin/pip" install --quiet --disable-pip-version-check --no-compile ./python

mvn -q -B -pl checks -am test -Dtest=S3ServerCheck -Dinlay.s3.port="$port"

tar -xzf cli/target/inlay-*.tar.gz -C "$work" --strip-components=1
awk '/^## / { ours = $0 == "## From a bucket to a pruned query" }
  /^```/ { shell = $0 == "```sh"; next }
  ours && shell' docs/lake.md >"$work/commands.sh"
cd "$work"
PATH=$work/bin:$PATH
for year in 2023 2024; do
  for part in 1 2; do
    inlay convert share/sample.parquet "s3://my-lake/raw/year=$year/$part.parquet" --layout standard >/dev/null
  done
done
bash -e commands.sh >said
grep -q '4 files converted into 2' said
grep -q ' 1460$' said

# The keys and the region can come from a profile.
printf '[profile lake]\nregion = us-east-1\n' >config
printf '[lake]\naws_access_key_id = dummy\naws_secret_access_key = dummy\n' >credentials
env -u AWS_ACCESS_KEY_ID -u AWS_SECRET_ACCESS_KEY -u AWS_REGION AWS_PROFILE=lake \
  inlay scan s3://my-lake/fast --where "year = 2024 AND place = 'Tromsø'" --strict --json >scanned
grep -q '"rows": 1460,' scanned
grep -q '"sandbox_pages": [1-9]' scanned

"$tools/bin/python" - "s3://my-lake/fast?endpoint_override=127.0.0.1:$port&scheme=http&region=$AWS_REGION" <<'PYTHON'
import sys
import inlay

with inlay.open(sys.argv[1], options=inlay.ReadOptions(strict=True)) as lake:
    assert len(lake.read(filters=[("year", "=", 2024), ("place", "=", "Tromsø")])) == 1460
    assert lake.stats.row_groups == 1 and lake.stats.sandbox_pages > 0
PYTHON
echo "S3: the tests and the walk-through pass"
