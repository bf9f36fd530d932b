#!/usr/bin/env bash
# renew_seeds.sh [DIR]: rewrites fuzz/seeds/ from the present seeds and the corpus of a campaign on the reference.
set -euo pipefail

root=$(realpath "$(dirname "$0")/..")
fuzzer=$root/build/sanitize/bin/tickcheck_fuzz

for corpus in "${1:-tickcheck-out}"/corpus/reference-*/*/; do
  target=$(basename "$corpus")
  seeds=$("$fuzzer" worker seeds --target "$target" --corpus "$corpus")
  printf '%s\n' "$seeds" >"$root/fuzz/seeds/$target.seeds"
done
