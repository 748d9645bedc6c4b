#!/usr/bin/env bash
# Converts trees as a Spark job on a local cluster, which must give the command's bytes: with
# speculation, with an executor killed, and when run again. Then it converts an Iceberg table.
set -euo pipefail

.ci/install procps
root=$PWD
job=$root/spark-job/target/inlay-convert-job.jar
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# A Spark home is its jars.
export SPARK_HOME=$work/spark SPARK_LOCAL_IP=127.0.0.1 SPARK_SCALA_VERSION=2.13
version=$(sed -n 's|.*<spark.version>\(.*\)</.*|\1|p' pom.xml)
mkdir "$SPARK_HOME"
cd "$work"
cat >pom.xml <<POM
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.inlay</groupId>
  <artifactId>spark-home</artifactId>
  <version>0</version>
  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>$version</version>
    </dependency>
  </dependencies>
</project>
POM
mvn -q -B dependency:copy-dependencies -DoutputDirectory="$SPARK_HOME/jars"

submit() {
  java -XX:TieredStopAtLevel=1 --add-opens=java.base/{java.nio,sun.nio.ch,java.lang.invoke}=ALL-UNNAMED \
    -cp "$SPARK_HOME/jars/*" org.apache.spark.deploy.SparkSubmit --master 'local-cluster[2,1,1024]' \
    --conf spark.ui.enabled=false --conf spark.driver.host=127.0.0.1 \
    --conf spark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1 \
    --conf spark.speculation=true --conf spark.speculation.quantile=0 \
    --conf spark.speculation.multiplier=0 --conf spark.speculation.minTaskRuntime=1ms \
    --conf spark.speculation.efficiency.enabled=false \
    "$job" "$@" >said 2>log || {
    tail -n 40 said log >&2
    return 1
  }
}
same() { diff -r -x .inlay -x '.*.tmp' "$1" "$2"; }

for part in 0 1 2 3 4 5 6 7; do
  mkdir -p "lake/k=$((part % 3))"
  cp "$root/fixtures/sample.parquet" "lake/k=$((part % 3))/$part.parquet"
done
cp "$root/../shared/data/real/faa_airports.parquet" lake/airports.parquet
printf 'a,b\n1,x\n' >lake/text.csv
"$root/inlay" convert lake expected --layout compact >/dev/null

# Executors are children of the job's own process. One of them dies once the first file is there.
submit lake out --layout compact &
submitted=$!
until compgen -G 'out/*.parquet' >/dev/null || ! kill -0 $submitted; do sleep 0.1; done
kill -9 "$(pgrep -P "$(pgrep -P $submitted)" | head -n 1)"
wait $submitted
grep -q 'Lost executor' log
same expected out

rm out/k=1/4.parquet
submit lake out --layout compact
grep -q '1 file converted, 9 skipped as up to date, 0 failed' said
same expected out
"$root/inlay" convert lake out --layout compact | grep -q '10 skipped'

"$root/inlay" convert 'lake/k=*' sorted --sort-by place >/dev/null
submit "file://$work/lake/k=*" "file://$work/out-sorted" --sort-by place
same sorted out-sorted

rm lake/text.csv expected/text.parquet
submit lake --in-place --layout compact
same expected lake
java -XX:TieredStopAtLevel=1 -cp "$root/cli/target/test-classes:$root/cli/target/launcher/lib/*" \
  dev.inlay.cli.IcebergSample "$root/fixtures/sample.parquet" "$work/table"
"$root/inlay" cat table --format csv >rows
submit "$work/table" --in-place
grep -q '2 files converted, 0 skipped as up to date, 0 failed' said
"$root/inlay" cat table --format csv | cmp - rows
"$root/inlay" scan table --strict --json | grep '"sandbox_pages": [1-9]' >/dev/null
echo "Spark job: the same bytes as the command"
