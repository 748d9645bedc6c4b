#!/usr/bin/env bash
# The released reader must read what today's writer makes: its decoder, long pages and lean files.
set -euo pipefail

released=4cb16be
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

mkdir "$work/old" "$work/in" "$work/out"
git archive $released | tar -x -C "$work/old"

cp fixtures/sample.parquet ../shared/data/real/{faa_airports,flights_ontime,ga4_web_events}.parquet "$work/in"
# Enough different texts, each far from its repeats, for a dictionary of over 4 MiB.
awk 'BEGIN {
    print "text,constant"
    for (round = 0; round < 3; round++) {
      srand(1)
      for (row = 0; row < 25000; row++) {
        text = "t"
        for (part = 0; part < 50; part++) text = text sprintf("%04x", int(rand() * 65536))
        print text ",7"
      }
    }
  }' >"$work/in/texts.csv"

./inlay convert "$work/in" "$work/out/dual" >/dev/null
./inlay convert "$work/in" "$work/out/compact" --layout compact >/dev/null 2>&1
./inlay inspect "$work/out/compact/texts.parquet" | grep '^text .* dictionary$' >/dev/null

for file in "$work"/out/*/*.parquet; do
  "$work/old/inlay" verify "$file" >>"$work/verified"
  "$work/old/inlay" convert "$file" "$work/back.parquet" --layout standard --force >/dev/null
  ./inlay verify "$work/back.parquet" --against "$file" >/dev/null
done

# No copy pays in the airports' dual file, and it may be the same in that of the texts.
if grep ' 0 sandbox pages' "$work/verified" | grep -Ev '/dual/(faa_airports|texts)' >&2; then
  echo "released reader: no decoder ran for these files" >&2
  exit 1
fi

echo "released reader: $released reads all files"
