#!/usr/bin/env bash
# Runs a command with Chromium on the PATH, installing Debian's if there is none.
#   .ci/chromium.sh npm run test:chromium
set -euo pipefail

if [ $# -eq 0 ]; then
  echo "usage: $0 <command> [arguments…]" >&2
  exit 2
fi

if [ -z "${WEBOQL_CHROMIUM:-}" ] && ! command -v chromium >/dev/null; then
  apt-get update -qq >&2
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium >&2
fi

exec "$@"
