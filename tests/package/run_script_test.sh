#!/usr/bin/env bash
# Tries a copy of ./run against stand-ins for the package manager and the build, so nothing is really installed.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export checkout="$work/my checkout" log=$work/log installed=$work/installed
mkdir -p "$checkout/build/release/bin" "$work/tools" "$work/elsewhere"
cp "$1" "$checkout/run"
mkdir -p "$checkout/properties/engines/libraries/npm"
touch "$checkout"/properties/engines/libraries/npm/package{,-lock}.json
touch "$installed"
unset TICKCHECK_WERROR

stand_in() {
  { echo '#!/usr/bin/env bash' && cat; } >"$1"
  chmod +x "$1"
}

stand_in "$work/tools/sudo" <<<'exec "$@"'
stand_in "$work/tools/dpkg-query" <<'EOF'
sed 's/^/installed /' "$installed"
EOF
stand_in "$work/tools/apt-get" <<'EOF'
echo "apt-get $*" | tee -a "$log"
printf '%s\n' "$@" >>"$installed"
EOF
stand_in "$work/tools/cmake" <<'EOF'
echo "cmake $*" | tee -a "$log"
cat >/dev/null
[[ $1 != -S ]] || { mkdir -p "$checkout/build/$4" && touch "$checkout/build/$4/build.ninja"; }
exit "${cmake_status:-0}"
EOF
stand_in "$work/tools/node" </dev/null
stand_in "$work/tools/npm" <<'EOF'
echo "npm $*" | tee -a "$log"
mkdir -p "$checkout/build/node_modules"
exit "${npm_status:-0}"
EOF
stand_in "$work/tools/ctest" <<'EOF'
echo "ctest $*" >>"$log"
EOF
stand_in "$checkout/build/release/bin/tickcheck" <<'EOF'
echo "$(basename "$PWD"):$(printf '<%s>' "$@"):$(cat)"
exit "${program_status:-0}"
EOF
export PATH=$work/tools:$PATH
cd "$work/elsewhere"

# run_on yes|no ARGUMENT...: whether the system counts as Debian 12
run_on() {
  : >"$log"
  status=0
  bash -c 'source "$checkout/run"; is_debian_12() { [[ $0 == yes ]]; }; main "$@"' "$@" \
    >"$work/out" 2>"$work/err" <<<"piped" || status=$?
}

expect() {
  local about=$1
  shift
  "$@" && return
  printf 'failed: %s\n' "$about"
  tail "$work/out" "$work/err" "$log"
  exit 1
}

lacks() { ! grep -q "$@"; }

CXX=false run_on no
expect "elsewhere it names what is missing" grep -q 'seem to be missing.*libfmt-dev' "$work/err"
expect "elsewhere it installs nothing" lacks apt-get "$log"

run_on yes
expect "it says what it installs" grep -q '^run: installing .*librapidcheck-dev' "$work/err"
expect "the program needs no SDL" lacks libsdl2-dev "$log"
expect "the program needs no engine but Box2D" lacks -e libode-dev -e '^npm' "$log"
expect "it checks by default, and keeps standard output clean" [ "$(cat "$work/out")" = "elsewhere:<check>:piped" ]

program_status=1 run_on yes run "a b.json" ""
expect "arguments arrive as given" [ "$(cat "$work/out")" = "elsewhere:<run><a b.json><>:piped" ]
expect "the status is the program's" [ "$status" = 1 ]
expect "a second run neither installs nor configures" lacks -e apt-get -e --preset "$log"

run_on yes play --for 1s
expect "play has the example for its game" grep -qF 'checkout/build/release/bin/platformer_headless><--for><1s>' "$work/out"
expect "the example needs no SDL" lacks libsdl2-dev "$log"
run_on yes play --game-cmd mine
expect "a game of the user's stands alone" [ "$(cat "$work/out")" = "elsewhere:<play><--game-cmd><mine>:piped" ]

npm_status=1 run_on yes engines
expect "the linked engines are installed" grep -q 'apt-get .*libbullet-dev libchipmunk-dev libode-dev' "$log"
expect "a failure of npm is reported" [ "$status" = 3 ]
run_on yes engines
expect "npm is tried again, and runs no scripts" grep -q '^npm ci .*--ignore-scripts' "$log"
expect "setting up keeps standard output clean" [ ! -s "$work/out" ]
run_on yes engines
expect "engines that are set up stay" lacks -e apt-get -e '^npm' "$log"
echo changed >"$checkout/properties/engines/libraries/npm/package-lock.json"
run_on yes engines
expect "a new lockfile is installed" grep -q '^npm ci' "$log"

run_on yes test --full -R Some
expect "new packages make it configure again" grep -q -- '--preset release' "$log"
expect "--full chooses the preset" grep -q -- 'ctest .*--preset full -R Some$' "$log"
expect "--full goes on under the sanitizers" grep -q -- 'ctest .*--preset sanitize .*-R Some$' "$log"

cmake_status=1 run_on yes
expect "a failed build is no verdict" [ "$status" = 3 ]
expect "a failed build runs nothing" [ ! -s "$work/out" ]
