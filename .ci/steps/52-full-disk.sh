#!/usr/bin/env bash
# Converts in place on a small disk that fills up: first the lake's, and then the temporary folder's.
set -euo pipefail

# The disks are mounted where only this script sees them.
[[ ${1:-} == private ]] || exec unshare --map-root-user --mount "$0" private

work=$(mktemp -d)
mkdir "$work/lake" "$work/tmp"
mount -t tmpfs -o size=4m tmpfs "$work/lake"
mount -t tmpfs -o size=16k tmpfs "$work/tmp"
trap 'umount "$work/lake" "$work/tmp"; rm -rf "$work"' EXIT

for file in a b c; do cp fixtures/sample.parquet "$work/lake/$file.parquet"; done
./inlay cat "$work/lake" --format csv >"$work/rows"
same_rows() { ./inlay cat "$work/lake" --format csv | cmp - "$work/rows"; }
fails_for_space() {
  if ./inlay convert "$work/lake" --in-place --overhead all >"$work/said" 2>&1; then
    echo "full disk: the conversion did not fail" >&2
    exit 1
  fi
  grep -q 'No space left' "$work/said"
  same_rows
}

# With more room in each round, the disk fills up in another file.
size=$(stat -c %s fixtures/sample.parquet)
for room in 0 $((size / 2)) $((size * 2)); do
  cat /dev/zero >"$work/lake/.filler" 2>/dev/null || true
  truncate -s "-$room" "$work/lake/.filler"
  fails_for_space
done
rm "$work/lake/.filler"
INLAY_JAVA_OPTS="-Djava.io.tmpdir=$work/tmp -DZstdTempFolder=$work -Dorg.xerial.snappy.tempdir=$work" fails_for_space

./inlay convert "$work/lake" --in-place --overhead all >/dev/null
same_rows
./inlay verify "$work/lake" >/dev/null
[[ -z $(find "$work/lake" "$work/tmp" -type f -name '.*') ]]
echo "full disk: every row stayed"
