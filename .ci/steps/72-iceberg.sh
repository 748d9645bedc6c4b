#!/usr/bin/env bash
# PyIceberg reads tables that Inlay converted after random histories. Then the install archive
# reads and converts PyIceberg's own, through its catalog: on disk, and on moto's S3 on 127.0.0.1.
set -euo pipefail

.ci/install python3-venv curl
tools=$PWD/.cache/pyiceberg
/usr/bin/python3 -m venv "$tools"
"$tools/bin/pip" install --quiet --disable-pip-version-check --no-compile pyiceberg==0.12.0 \
  pyiceberg-core==0.10.1 pyarrow==27.0.0 SQLAlchemy==2.1.10 \
  'moto[s3]==5.2.7' flask==3.1.3 flask-cors==6.1.0

work=$(mktemp -d)
port=$("$tools/bin/python" -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
export AWS_ENDPOINT_URL=http://127.0.0.1:$port AWS_REGION=us-east-1 AWS_EC2_METADATA_DISABLED=true
export AWS_ACCESS_KEY_ID=dummy AWS_SECRET_ACCESS_KEY=dummy
export AWS_CONFIG_FILE=$work/config AWS_SHARED_CREDENTIALS_FILE=$work/credentials
"$tools/bin/moto_server" -H 127.0.0.1 -p "$port" >"$work/server.log" 2>&1 &
server=$!
trap 'kill $server; rm -rf "$work"' EXIT

mvn -q -B -pl connectors/iceberg -am test -Dtest=PyIcebergCheck -Dinlay.iceberg.folder="$work"
mvn -q -B -N dependency:copy -Dartifact=org.xerial:sqlite-jdbc:3.54.1.0 -DoutputDirectory="$work/driver"
tar -xzf cli/target/inlay-*.tar.gz -C "$work" --strip-components=1
curl -sf --retry 30 --retry-connrefused --retry-delay 1 -X PUT "$AWS_ENDPOINT_URL/my-lake" >/dev/null

PATH=$work/bin:$PATH INLAY_CLASSPATH="$work/driver/*" INLAY_JAVA_OPTS=-XX:TieredStopAtLevel=1 \
  "$tools/bin/python" connectors/iceberg/src/test/python/check_pyiceberg.py "$work"
echo "Iceberg: PyIceberg and Inlay read each other's tables"
