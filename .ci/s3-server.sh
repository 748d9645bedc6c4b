#!/usr/bin/env bash
# For a step to source. Installs moto in the virtual environment $tools, and starts its S3 server on
# 127.0.0.1 with the bucket my-lake. Sets $port, the AWS variables, and a folder $work. The server
# and the folder go when the step ends.

.ci/install python3-venv curl
/usr/bin/python3 -m venv "${tools:?}"
"$tools/bin/pip" install --quiet --disable-pip-version-check 'moto[s3]==5.2.7' flask==3.1.3 flask-cors==6.1.0

work=$(mktemp -d)
port=$("$tools/bin/python" -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
export AWS_ENDPOINT_URL=http://127.0.0.1:$port AWS_REGION=us-east-1 AWS_EC2_METADATA_DISABLED=true
export AWS_ACCESS_KEY_ID=dummy AWS_SECRET_ACCESS_KEY=dummy
export AWS_CONFIG_FILE=$work/config AWS_SHARED_CREDENTIALS_FILE=$work/credentials
"$tools/bin/moto_server" -H 127.0.0.1 -p "$port" >"$work/server.log" 2>&1 &
server=$!
trap 'kill $server; rm -rf "$work"' EXIT
curl -sf --retry 30 --retry-connrefused --retry-delay 1 -X PUT "$AWS_ENDPOINT_URL/my-lake" >/dev/null
