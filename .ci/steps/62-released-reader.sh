#!/usr/bin/env bash
# The released reader must read what today's writer makes: its encodings, long pages and lean files.
set -euo pipefail

released=4cb16be
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

mkdir "$work/old" "$work/in" "$work/out"
git archive $released | tar -x -C "$work/old"

cp fixtures/sample.parquet "$work/in"
cp ../shared/data/real/{faa_airports,flights_ontime,ga4_web_events,us_counties_wkb}.parquet "$work/in"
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

# Content for each step that the released writer lacks. The floats have at most 20 significant bits.
awk 'function hex() { return sprintf("%04x", int(rand() * 65536)) }
  BEGIN {
    srand(1)
    print "digest,read,size,weight"
    for (row = 0; row < 40000; row++) {
      read = ""
      for (letter = 0; letter < 100; letter++) read = read substr("ACGT", 1 + int(rand() * 4), 1)
      printf "x%s,%s,%d,%.17g\n", hex() hex() hex() hex() hex() hex(), read, exp(rand() * 20),
        int(rand() * 2 ^ 20 - 2 ^ 19) / 2 ^ int(20 + rand() * 9)
    }
  }' >"$work/in/content.csv"

./inlay convert "$work/in" "$work/out/dual" >/dev/null
./inlay convert "$work/in" "$work/out/compact" --layout compact >/dev/null 2>&1
./inlay convert "$work/in" "$work/out/small" --layout compact --optimize size >/dev/null 2>&1
./inlay convert "$work/in/content.csv" "$work/out/dual/all.parquet" --overhead all >/dev/null 2>&1

uses() {
  ./inlay inspect "$work/out/$1.parquet" | grep -E "$2" >/dev/null || {
    echo "released reader: $1 does not use $2" >&2
    exit 1
  }
}
uses compact/texts ' dictionary$'
uses compact/us_counties_wkb ' geometry$'
uses compact/us_counties_wkb ' x: grid$'
uses small/us_counties_wkb ' geometry$'
uses small/faa_airports ' codes: page-dictionary$'
uses small/content ' bins$'
for step in spelled letters short-float; do
  uses compact/content " $step$"
  uses dual/all " $step$"
done

"$work/old/inlay" verify "$work/out" >"$work/verified"
[[ $(grep -c ': ok: ' "$work/verified") == $(find "$work/out" -name '*.parquet' | wc -l) ]]
"$work/old/inlay" convert "$work/out" "$work/back" --layout standard >/dev/null
./inlay verify "$work/back" --against "$work/out" >/dev/null

# No copy need pay in these dual files.
if grep ' 0 sandbox pages' "$work/verified" | grep -Ev '/dual/(faa_airports|texts|us_counties_wkb|content)' >&2; then
  echo "released reader: no decoder ran for these files" >&2
  exit 1
fi

for file in fixtures/wrapped/points.{wrapped,las}.parquet; do
  if "$work/old/inlay" cat "$file" >/dev/null 2>"$work/said" || ! grep -q 'newer version' "$work/said"; then
    echo "released reader: it does not refuse $file as newer" >&2
    exit 1
  fi
done

echo "released reader: $released reads all files"
