#!/usr/bin/env bash
# run.sh PROGRAM FOLDER: tests the program's pages in Chromium. FOLDER gets the packages and the screenshots.
set -euo pipefail

TICKCHECK=$(realpath "$1")
CHROMIUM=${CHROMIUM:-$(command -v chromium)} || {
  echo "chromium is not on PATH; install it, or name it in CHROMIUM" >&2
  exit 1
}
export TICKCHECK CHROMIUM

here=$(dirname "$(realpath "$0")")
mkdir -p "$2"
cd "$2"
cp "$here"/*.mjs "$here"/package*.json .
npm ci --ignore-scripts --no-audit --no-fund --prefer-offline
status=0
for file in "$here"/*.test.mjs; do node "$(basename "$file")" || status=1; done
exit "$status"
