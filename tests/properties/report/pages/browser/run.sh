#!/usr/bin/env bash
# run.sh PROGRAM FOLDER [chromium|firefox]: tests the program's pages. FOLDER gets the packages and the screenshots.
set -euo pipefail

TICKCHECK=$(realpath "$1")
ENGINE=${3:-chromium}
CHROMIUM=${CHROMIUM:-$(command -v chromium || true)}
FIREFOX=${FIREFOX:-$(command -v firefox-esr || true)}
variable=${ENGINE^^}
[[ -n ${!variable} ]] || {
  echo "$ENGINE is not on PATH; install it, or name it in $variable" >&2
  exit 1
}
export TICKCHECK ENGINE CHROMIUM FIREFOX

here=$(dirname "$(realpath "$0")")
mkdir -p "$2"
cd "$2"
cp "$here"/*.mjs "$here"/package*.json .
npm ci --ignore-scripts --no-audit --no-fund --prefer-offline
status=0
for file in "$here"/*.test.mjs; do node "$(basename "$file")" || status=1; done
exit "$status"
