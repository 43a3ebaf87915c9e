# shellcheck shell=bash
# Finds Java and starts Sluice on it, for ./sluice and the distribution's launcher alike.
# $build is the folder that holds lib/, and $archive its class archive for this Java.
# shellcheck disable=SC2154 # the launchers set those two

java_files=${BASH_SOURCE[0]%/*}
# shellcheck source=scripts/lib/say.sh
source "$java_files/say.sh"

# Sets $java_version to a Java's feature release, such as 17, without the cost of starting it.
read_java_version() {
  local home=$1 pattern='JAVA_VERSION="(1\.)?([0-9]+)'
  [[ -r $home/release && $(<"$home/release") =~ $pattern ]] || return 1
  java_version=${BASH_REMATCH[2]}
}

# first_java PROGRAM LOWEST HIGHEST HOME...
first_java() {
  local program=$1 lowest=$2 highest=$3 home
  shift 3
  for home in "$@"; do
    if [[ -x $home/bin/$program ]] && read_java_version "$home" &&
      ((lowest <= java_version && java_version <= highest)); then
      cd -P "$home" && pwd
      return
    fi
  done
  return 1
}

java_linked_from_path() {
  local java
  java=$(readlink -f "$(type -P java)") && echo "${java%/bin/java}"
}

# Version managers put a script on the PATH, so only java itself knows where it lives.
java_reported_by_itself() {
  java -XshowSettings:properties -version 2>&1 | sed -n 's/^ *java.home = //p'
}

# find_java PROGRAM LOWEST HIGHEST [HOME...]
# Prints the home of a Java that has that program, in that range of versions.
find_java() (
  local wanted=("${@:1:3}")
  shift 3
  first_java "${wanted[@]}" "${JAVA_HOME:-/nowhere}" ||
    first_java "${wanted[@]}" "$(java_linked_from_path)" ||
    first_java "${wanted[@]}" "$(java_reported_by_itself)" "$@"
)

checksum() {
  local sum size
  read -r sum size < <(cksum)
  echo "$sum-$size"
}

# Java takes the encoding of arguments and file names from the locale, and no option overrides it.
use_utf8_locale() {
  if [[ $(locale charmap 2>&1) != UTF-8 ]]; then
    export LC_ALL=C.UTF-8
  fi
}

# Sets $sqlite_platform to this system's folder among SQLite's native libraries.
name_sqlite_platform() {
  case $OSTYPE in
    darwin*) sqlite_platform=Mac ;;
    freebsd*) sqlite_platform=FreeBSD ;;
    *musl*) sqlite_platform=Linux-Musl ;;
    *) sqlite_platform=Linux ;;
  esac
  sqlite_platform+=/${HOSTTYPE/arm64/aarch64}
}

# Sets the array $java to the command that starts a JVM on $build, without a main class.
compose_java_command() {
  name_sqlite_platform
  java=("$JAVA_HOME/bin/java" "@$java_files/java.options" -cp "$build/lib/*")
  java+=("-Dorg.sqlite.lib.path=$build/lib/sqlite/$sqlite_platform")

  read_java_version "$JAVA_HOME"
  if ((java_version >= 24)); then
    java+=("@$java_files/java-24.options")
  fi

  # The JVM refuses options that contradict each other, so ours give way to the user's.
  local chosen="${SLUICE_JAVA_OPTS:-} ${JDK_JAVA_OPTIONS:-} ${JAVA_TOOL_OPTIONS:-}"
  if [[ ! $chosen =~ -XX:\+Use[A-Za-z0-9]+GC ]]; then
    java+=(-XX:+UseSerialGC)
  fi
  if [[ ! $chosen =~ -Xm[nsx]|HeapSize|RAMPercentage ]]; then
    java+=("@$java_files/java-heap.options")
  fi
}

# Makes $archive from a list of classes. An empty archive records that this Java cannot make one,
# so that it is not tried at every start.
dump_classes() {
  local list=$1 draft=$archive.$$
  compose_java_command
  "${java[@]}" -Xshare:dump "-XX:SharedClassListFile=$list" "-XX:SharedArchiveFile=$draft" ||
    { rm -f "$draft" && : >"$draft"; }
  mv -f "$draft" "$archive"
}

# Graal's compiler fits only the JDK release that it was made for.
java_allows_script_compiler() {
  ((java_version == 25)) && [[ $(<"$JAVA_HOME/release") == *jdk.graal.compiler* ]]
}

# Lets hot scripts become machine code. Java then uses no class archive, and so starts slower.
add_script_compiler() {
  local IFS=: needed=("$build"/lib/{collections,word,truffle-compiler}-[0-9]*.jar)
  java+=(-XX:+UnlockExperimentalVMOptions -XX:+EnableJVMCI)
  java+=("--upgrade-module-path=$build/compiler" "--module-path=${needed[*]}")
}

# Replaces this process with Sluice, so that signals go straight to it.
start_sluice() {
  local lasts=false
  compose_java_command
  if [[ ${1:-} == serve || ${1:-} == worker ]]; then
    lasts=true
  else
    java+=("@$java_files/java-brief.options")
  fi
  # The script compiler pays off in a process that lasts.
  if [[ ${SLUICE_COMPILE_SCRIPTS:-$lasts} == true ]] && java_allows_script_compiler; then
    add_script_compiler
  elif [[ -s $archive ]]; then
    java+=("-XX:SharedArchiveFile=$archive")
    # Moving the archive to a random address copies all of it. That is worth it where strangers connect.
    [[ $lasts == true ]] || java+=(-XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0)
  fi
  # Java cannot tell whether standard error is a terminal, where progress is shown.
  if [[ -t 2 && ${TERM:-dumb} != dumb ]]; then
    java+=(-Dsluice.terminal=true)
  fi
  if [[ -t 0 && -t 2 ]]; then
    java+=(-Dsluice.keyboard=true)
  fi
  # The user's options are split at blanks, but are no file patterns.
  set -f
  # shellcheck disable=SC2086
  exec "${java[@]}" ${SLUICE_JAVA_OPTS:-} dev.sluice.cli.Main "$@"
}
