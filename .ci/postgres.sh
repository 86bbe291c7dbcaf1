#!/usr/bin/env bash
# Runs a command beside a throw-away PostgreSQL cluster, whose URL it finds in WEBOQL_TEST_POSTGRES.
#   .ci/postgres.sh npm run test:postgres
set -euo pipefail

if [ $# -eq 0 ]; then
  echo "usage: $0 <command> [arguments…]" >&2
  exit 2
fi

newest_initdb() { printf '%s\n' /usr/lib/postgresql/*/bin/initdb | sort -V | tail -n 1; }

if [ ! -x "$(newest_initdb)" ]; then
  apt-get update -qq >&2
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends postgresql >&2
fi
bin=$(dirname "$(newest_initdb)")

folder=$(mktemp -d /tmp/weboql-postgres.XXXXXX)

# PostgreSQL refuses to run as root.
as_owner() {
  if [ "$(id -u)" -eq 0 ]; then (cd "$folder" && runuser -u postgres -- "$@"); else "$@"; fi
}

stop() {
  if [ -f "$folder/data/postmaster.pid" ]; then as_owner "$bin/pg_ctl" -D "$folder/data" -m immediate -s stop; fi
  rm -rf "$folder"
}
trap stop EXIT

password=$(node -p 'crypto.randomUUID()')
port=$(node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(`${s.address().port}`); s.close(); })')
echo "$password" >"$folder/password"
if [ "$(id -u)" -eq 0 ]; then chown -R postgres "$folder"; fi

as_owner "$bin/initdb" -D "$folder/data" -U weboql --pwfile "$folder/password" -A scram-sha-256 \
  -E UTF8 --no-locale --no-sync >/dev/null
as_owner "$bin/pg_ctl" -D "$folder/data" -l "$folder/log" -s -w start \
  -o "-c listen_addresses=127.0.0.1 -c port=$port -c unix_socket_directories=''" || {
  cat "$folder/log" >&2
  exit 1
}

WEBOQL_TEST_POSTGRES="postgres://weboql:$password@127.0.0.1:$port/postgres" "$@"
