# shellcheck shell=bash
# What every benchmark starts with. It makes the repository the current folder.

set -euo pipefail
shopt -s inherit_errexit

benchmark=$(readlink -f "$0")
arguments=("$@")
[[ ${SLUICE:-} != */* ]] || SLUICE=$(realpath --no-symlinks "$SLUICE")
cd "${benchmark%/*}/.."
source scripts/lib/toolchain.sh

sluice=${SLUICE:-$PWD/sluice}
port=${PORT:-18800}

# Prints a size, times SCALE.
scaled() {
  awk -v size="$1" -v scale="${SCALE:-1}" 'BEGIN { printf "%d", size * scale }'
}

# Sets $work to a folder that is removed at the end, when the background jobs are stopped too.
make_work() {
  work=$(mktemp -d)
  trap 'jobs -p | xargs --no-run-if-empty kill; wait; rm -rf "$work"' EXIT
  # A build that is due must not be timed.
  "$sluice" --help >/dev/null
}

find_psql() {
  first_program psql "$conda_tools/postgresql/bin/psql"
}

# use_program NAME DEBIAN_PACKAGE installs it if it is missing.
use_program() {
  local name=$1
  # shellcheck disable=SC2317 # provide calls it
  find_program() { first_program "$name"; }
  provide "$name" find_program "$2" >/dev/null
}

# Starts the benchmark again beside throwaway servers, unless it has some. Call it first.
use_databases() {
  [[ -n ${SLUICE_TEST_POSTGRESQL_PORT:-} ]] || exec scripts/servers run "$benchmark" "${arguments[@]}"
  PATH=$PATH:$(dirname "$(provide psql find_psql postgresql-client postgresql)")
  use_program mariadb mariadb-client
}

find_node() {
  local node
  for node in "$(type -P node)" "$conda_tools/nodejs/bin/node"; do
    if [[ -x $node && $("$node" --version) =~ ^v([0-9]+) ]] && ((BASH_REMATCH[1] >= 24)); then
      echo "$node"
      return
    fi
  done
  return 1
}

# Sets $node. Debian's Node.js is too old for Node-RED, and cannot run TypeScript.
use_node() {
  use_npm
  node=$(find_node || { install_from_conda nodejs=24 && find_node; }) ||
    fail "Node.js 24 or later is missing. Install it, or put micromamba on the PATH."
}

use_node_red() {
  use_node
  export NODE_RED=$PWD/target/bench/node-red/node_modules/node-red/red.js
  export NODE_RED_SETTINGS=$PWD/bench/lib/node-red.json
  [[ -f $NODE_RED ]] || quietly npm install --prefix target/bench/node-red node-red@5.0.7
}

# Sets $PEERS to the class path of the programs in bench/lib/peers.
use_java_peers() {
  JAVA_HOME=$(provide_jdk_17)
  export JAVA_HOME PEERS="$PWD/bench/lib/peers/target/classes:$PWD/bench/lib/peers/target/dependency/*"
  quietly "$(provide_maven)" --batch-mode --file bench/lib/peers/pom.xml compile dependency:copy-dependencies
}

# Hands over to the benchmark's program in bench/src.
drive() {
  use_node
  use_program /usr/bin/time time
  make_work
  SLUICE=$sluice PORT=$port WORK=$work "$node" "bench/src/${benchmark##*/}.ts" "${arguments[@]}"
}

# drive_java MODULE CLASS [MAVEN_OPTION...] hands over to a benchmark among a module's tests.
drive_java() {
  JAVA_HOME=$(provide_jdk_17)
  export JAVA_HOME LC_ALL=C.UTF-8
  use_npm
  exec scripts/servers run "$(provide_maven)" --batch-mode --quiet --projects "$1" --also-make \
    -Dtest.compiler.level=4 "-Dtest=$2" "${@:3}" test
}

use_browser() {
  use_chromium
  CHROMIUM=$(find_chromium)
  export CHROMIUM
}
