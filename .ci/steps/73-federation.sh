#!/usr/bin/env bash
# Starts two PostgreSQL servers and one MariaDB on 127.0.0.1. Runs the federation's checks on them,
# the install archive's command with the manual's sources file, and TPC-H under three spreads.
set -euo pipefail

# These packages hold no service but PostgreSQL's, which starts only the clusters that it has made.
as_root=()
((EUID == 0)) || as_root=(sudo)
if [[ ! -x /usr/lib/postgresql/15/bin/postgres ]]; then
  "${as_root[@]}" mkdir -p /etc/postgresql-common/createcluster.d
  echo 'create_main_cluster = false' |
    "${as_root[@]}" tee /etc/postgresql-common/createcluster.d/inlay-ci.conf >/dev/null
fi
.ci/install postgresql-15 postgresql-15-mysql-fdw mariadb-server-core mariadb-client-core

servers=$PWD/connectors/federation/servers
work=$(mktemp -d)
chmod a+x "$work"
trap '"$servers" stop "$work/servers"; rm -rf "$work"' EXIT
"$servers" start "$work/servers"

mvn -q -B -pl connectors/federation -am test -Dtest='SameAnswerCheck,ServerRunsCheck' \
  -Dinlay.servers="$work/servers"

# ServerRunsCheck leaves its tables in the databases named runs.
port() { sed -n "s/^$1=//p" "$work/servers/ports"; }
export SHOP_PASSWORD=secret-of-pg2 CRM_PASSWORD=secret-of-maria
tar -xzf cli/target/inlay-*.tar.gz -C "$work" --strip-components=1
inlay=$work/bin/inlay
mkdir "$work/warehouse"
"$inlay" query 'FROM range(0, 500, 2) t(id)' --output "$work/warehouse/few.parquet" --layout compact
awk '/^```/ { inside = $0 == "```properties"; next } inside' docs/federation.md |
  sed -E "s|//shop.example.com/.*|//127.0.0.1:$(port pg2)/runs|; s|//crm.example.com/.*|//127.0.0.1:$(port maria)/runs|
    s/(\.user =).*/\1 runs/; s/(\.link\.crm =).*/\1 to_maria/" >"$work/sources"
join='SELECT count(*) AS n FROM lake.few JOIN crm.medium c USING (id) JOIN shop.big b ON b.id = c.id + 1 AND b.note <> c.note'
"$inlay" federate --sources "$work/sources" "$join" --explain >"$work/plan"
grep -q -- '-> shop, directly through the foreign server to_maria' "$work/plan"
[[ $("$inlay" federate --sources "$work/sources" "$join" --format csv 2>"$work/said") == $'n\n249' ]]
grep -q 'task 1 on inlay -> crm, by bulk load, materialized: 250 rows' "$work/said"
if CRM_PASSWORD=hunter2 INLAY_DEBUG=1 "$inlay" federate --sources "$work/sources" "$join" 2>"$work/said" ||
  grep -E 'hunter2|secret-of' "$work/said" "$work/plan"; then
  exit 1
fi
grep -q '^inlay: source crm: .*Access denied' "$work/said"

# The suite starts the servers itself, and fails if an answer differs from one DuckDB's.
"$servers" stop "$work/servers"
BENCH_JAVA_HOME=$(dirname "$(dirname "$(readlink -f "$(command -v javac)")")") \
BENCH_JAVA_OPTS="-XX:TieredStopAtLevel=1 -Dinlay.servers=$work/servers" \
  benchmarks/run federation --scale 0.01 --rounds 0 --data "$work/data" >/dev/null 2>"$work/said" || {
  cat "$work/said" >&2
  exit 1
}
echo "Federation: the checks, the command and TPC-H pass"
