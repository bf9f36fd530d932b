#!/usr/bin/env bash
# package_test.sh TEST SOURCE_FOLDER BUILD_FOLDER: uses tickcheck as another project would, in an empty folder.
set -euo pipefail

source=$2
build=$3
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# expect STATUS TEXT COMMAND...
expect() {
  local status=0
  "${@:3}" >output 2>&1 || status=$?
  if ((status != $1)) || ! grep -qF -- "$2" output; then
    tail -n 60 output
    fail "${*:3} gave status $status; expected $1, and \"$2\""
  fi
}

# configure PROJECT FLAG...
configure() { cmake -S "$source/tests/package/$1" -B "$1" -G Ninja -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "${@:2}"; }

# Moved afterwards, since a package must not depend on where it was put.
install_into() {
  cmake --install "$build" --prefix "$scratch/first" >/dev/null
  mv first "$1"
  ! grep -rF "$source" "$1"/lib*/cmake || fail "the package names the checkout"
}

# From the files as they are now, committed or not.
make_repository() {
  mkdir repository
  tar -C "$source" --exclude=./build --exclude='./.?*' --exclude=node_modules -c . | tar -C repository -x
  git -C repository init -q -b main
  git -C repository add .
  git -C repository -c user.name=test -c user.email=test@example.invalid commit -qm Test
}

try_program() {
  expect 1 "no-tunneling fails" "$1" check --engine textbook --property no-tunneling --seed 1
  rm -rf tickcheck-out tickcheck_adapter.py
  expect 0 Wrote "$1" init python
  expect 0 passed "$1" check --engine-cmd 'python3 tickcheck_adapter.py' --cases 50 --seed 1
}

# try_game FLAG...
try_game() {
  local package hidden=()
  for package in fmt rapidcheck GTest CLI11 benchmark; do hidden+=("-DCMAKE_DISABLE_FIND_PACKAGE_$package=ON"); done
  rm -rf game
  configure game --no-warn-unused-cli "${hidden[@]}" "$@"
  cmake --build game
  expect 0 "y = 192.0" game/game
  expect 0 "Total Tests: 0" ctest --test-dir game -N
  ! grep -e ' -W' game/compile_commands.json || fail "our warnings reach the game"
}

# try_engine FOLDER
try_engine() {
  local check=$1/boxes_check
  expect 0 "no-free-speed" "$check" --cases 200 --seed 1
  expect 0 "The adapter is sound" "$check" doctor
  expect 1 "a body gained speed" "$check" --option fault=boost --property no-free-speed --seed 1
  expect 1 "a body gained speed" "$check" replay tickcheck-out/no-free-speed-*.json
  expect 1 "signal 6" "$check" --option fault=crash --property no-tunneling --seed 1
  expect 2 'did you mean "fault"' "$check" --option falt=crash
  expect 0 "OK ] boxes.no_free_speed" "$1/boxes_tests" --gtest_filter='*free*'
  [[ ! -e $1/boxes_bench ]] || expect 0 /boxes/ "$1/boxes_bench" --benchmark_list_tests
}

test_own_engine() { try_engine "$build/bin"; }

test_installed() {
  install_into "a prefix"
  try_program "$scratch/a prefix/bin/tickcheck"
  try_game "-DCMAKE_PREFIX_PATH=$scratch/a prefix"
  expect 1 "needs the package" configure engine "-DCMAKE_PREFIX_PATH=$scratch/a prefix" -DCMAKE_DISABLE_FIND_PACKAGE_rapidcheck=ON
}

test_packages() {
  local prefix
  cpack --config "$build/CPackConfig.cmake" -B "$scratch/packages"
  expect 0 libstdc++ dpkg-deb --field packages/*.deb Depends
  dpkg-deb --extract packages/*.deb deb
  tar -xf packages/*.tar.gz
  for prefix in "$scratch/deb/usr" "$scratch"/tickcheck-[0-9]*; do
    try_program "$prefix/bin/tickcheck"
    try_game "-DCMAKE_PREFIX_PATH=$prefix"
  done
}

# try_fuzzer PREFIX
try_fuzzer() {
  local fuzz=("$1/bin/tickcheck" fuzz --for 1s --jobs 1 --property no-tunneling --engine-cmd 'python3 tickcheck_adapter.py')
  rm -rf tickcheck-out tickcheck_adapter.py
  expect 0 Wrote "$1/bin/tickcheck" init python
  expect 0 "The canary was found" "${fuzz[@]}"
  # It reads its own seeds, and not those of the checkout.
  rm -r tickcheck-out
  echo damaged >"$1/libexec/tickcheck_fuzz.seeds/worlds.seeds"
  expect 3 "$1/libexec/tickcheck_fuzz.seeds/worlds.seeds:1" "${fuzz[@]}"
  rm "$1/libexec/tickcheck_fuzz"
  expect 3 "tickcheck_fuzz is not built" "${fuzz[@]}"
}

test_fuzzer() {
  unset TICKCHECK_FUZZER
  install_into "a prefix"
  try_fuzzer "$scratch/a prefix"
  cpack -G DEB --config "$build/CPackConfig.cmake" -B "$scratch/packages"
  dpkg-deb --extract packages/*.deb deb
  try_fuzzer "$scratch/deb/usr"
}

test_fetched() {
  make_repository
  try_game "-DTICKCHECK_URL=file://$scratch/repository"
  cmake --install game --prefix "$scratch/shipped"
  [[ ! -e shipped ]] || fail "our files are installed with the game"
}

test_installed_harness() {
  install_into prefix
  configure engine "-DCMAKE_PREFIX_PATH=$scratch/prefix" -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=Release
  cmake --build engine
  [[ -e engine/boxes_bench ]] || fail "there are no benchmarks"
  try_engine engine
  cmake --build engine --target boxes_fuzz
  expect 1 "a body gained speed" engine/boxes_check fuzz --for 10s --jobs 1 --out fuzzed --option fault=boost \
    --property no-free-speed
}

test_fetched_harness() {
  make_repository
  configure engine "-DTICKCHECK_URL=file://$scratch/repository" -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=16
  cmake --build engine --parallel 2 --target boxes_check boxes_tests boxes_bench
  try_engine engine
  expect 0 "Total Tests: 16" ctest --test-dir engine -N
}

"test_$1"
