#!/usr/bin/env bash
# coverage.sh PROGRAM [show] [LLVM-COV FLAG...]: the branches of reference/ that the seeds reach, but for its examples and
# for sleeping on a real clock. `./run coverage` builds the program and calls this.
set -euo pipefail

program=$1
root=$(realpath "$(dirname "$0")/..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for seeds in "$root"/fuzz/seeds/*.seeds; do
  LLVM_PROFILE_FILE=$scratch/%p.profraw "$program" worker seeds --target "$(basename "$seeds" .seeds)" >/dev/null
done
llvm-profdata-19 merge -sparse "$scratch"/*.profraw -o "$scratch/all.profdata"
mode=report
if [[ ${2:-} == show ]]; then mode=show && shift; fi
llvm-cov-19 "$mode" "$program" -instr-profile "$scratch/all.profdata" -ignore-filename-regex '/examples/|/time/clock\.cpp' \
  "${@:2}" "$root/reference"
