#!/usr/bin/env bash
# The Spark jars that `mvn verify` built, on other releases: each must refuse the other's Spark
# clearly, and the oldest Spark 4 must pass every job. Arguments such as spark:2.13:4.1.4:works or
# spark-3.5:2.12:3.5.1:works name others.
set -euo pipefail
connectors=$PWD/connectors
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

[ $# -gt 0 ] || set -- spark:2.12:3.5.10:refused spark-3.5:2.13:4.0.1:refused spark:2.13:4.0.1:works
for trial in "$@"; do
  IFS=: read -r module scala release outcome <<<"$trial"
  target=$connectors/$module/target
  connector=$(find "$target" -maxdepth 1 -regex '.*/inlay-spark-[-_0-9.]+\(-SNAPSHOT\)?\.jar')
  cat >pom.xml <<POM
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.inlay</groupId>
  <artifactId>spark-release</artifactId>
  <version>0</version>
  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_$scala</artifactId>
      <version>$release</version>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
    </dependency>
  </dependencies>
</project>
POM
  mvn -q -B dependency:build-classpath -Dmdep.outputFile=classpath
  SPARK_LOCAL_IP=127.0.0.1 java -Xmx2g -XX:TieredStopAtLevel=1 -XX:+UseSerialGC \
    -XX:ReservedCodeCacheSize=256m \
    --add-opens=java.base/{java.nio,sun.nio.ch,sun.util.calendar,java.lang.invoke}=ALL-UNNAMED \
    -cp "$(<classpath):$connector:$target/test-classes" \
    dev.inlay.spark.OtherRelease "$(mktemp -d -p "$work")" "$outcome"
  echo "On Spark $release, the jar of connectors/$module: $outcome"
done
