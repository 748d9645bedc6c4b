#!/usr/bin/env bash
# The Iceberg plugin through spark-submit: it attaches on an executor in another process, and with
# an Iceberg that it does not know it warns once and leaves the job to run.
set -euo pipefail
root=$PWD
connector=$(find "$root/connectors/spark/target" -maxdepth 1 -regex '.*/inlay-spark-[0-9.]+\(-SNAPSHOT\)?\.jar')
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

mvn -q -B -f benchmarks/spark-runtime -Piceberg dependency:copy-dependencies \
  -DoutputDirectory="$work/jars" -DexcludeGroupIds=org.junit
mvn -q -B -f benchmarks/spark-runtime dependency:copy -DoutputDirectory="$work/older" \
  -Dartifact=org.apache.iceberg:iceberg-spark-runtime-4.1_2.13:1.11.0
cd "$work"
mkdir current
mv jars/iceberg-spark-runtime-* current
touch RELEASE
jar cf job.jar -C "$root/connectors/spark-iceberg/target/test-classes" dev

# Takes the master, the folder of Iceberg's jar, and what the job should find.
submit() {
  SPARK_HOME=$work SPARK_SCALA_VERSION=2.13 SPARK_LOCAL_IP=127.0.0.1 SPARK_LOCAL_HOSTNAME=127.0.0.1 \
    JAVA_TOOL_OPTIONS='-XX:TieredStopAtLevel=1 -XX:+UseSerialGC' \
    java --add-opens=java.base/{java.nio,sun.nio.ch,sun.util.calendar}=ALL-UNNAMED -cp "$work/jars/*" \
    org.apache.spark.deploy.SparkSubmit --master "$1" --conf spark.master.rest.enabled=false \
    --jars "$connector,$(echo "$2"/*.jar)" --class dev.inlay.spark.iceberg.SubmittedJob \
    job.jar "$work/$3" "$3" >"$3.log" 2>&1 || {
    tail -n 60 "$3.log" >&2
    return 1
  }
}

submit 'local-cluster[1,1,1024]' current attached
if grep 'Inlay is not attached' attached.log; then
  exit 1
fi

submit 'local[1]' older detached
[[ $(grep -c 'Inlay is not attached' detached.log) = 1 ]]
grep 'WARN.*Inlay is not attached.*this is Iceberg 1.11.0' detached.log
