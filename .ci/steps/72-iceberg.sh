#!/usr/bin/env bash
# PyIceberg reads tables that Inlay converted after random histories. Then the install archive
# reads and converts PyIceberg's own, through its catalog: on disk, and on moto's S3 on 127.0.0.1.
set -euo pipefail

tools=$PWD/.cache/moto
# shellcheck source=.ci/s3-server.sh
source .ci/s3-server.sh
"$tools/bin/pip" install --quiet --disable-pip-version-check --no-compile pyiceberg==0.12.0 \
  pyiceberg-core==0.10.1 pyarrow==27.0.0 SQLAlchemy==2.1.10

mvn -q -B -pl connectors/iceberg -am test -Dtest=PyIcebergCheck -Dinlay.iceberg.folder="$work"
mvn -q -B -N dependency:copy -Dartifact=org.xerial:sqlite-jdbc:3.54.1.0 -DoutputDirectory="$work/driver"
tar -xzf cli/target/inlay-*.tar.gz -C "$work" --strip-components=1

PATH=$work/bin:$PATH INLAY_CLASSPATH="$work/driver/*" INLAY_JAVA_OPTS=-XX:TieredStopAtLevel=1 \
  "$tools/bin/python" connectors/iceberg/src/test/python/check_pyiceberg.py "$work"
echo "Iceberg: PyIceberg and Inlay read each other's tables"
