# shellcheck shell=sh disable=SC2154
# Starts the JVM, for the bin/asdf-cli of an installation and of a checkout alike.
# The caller sets $jar, $samples and $runtime, reads this file, and calls launch.

# The JVM's flags. JAVA_OPTS comes after them, and so wins.
# The JVM would log to standard output, for instance when the class archive does not suit JAVA_OPTS.
flags='-Xlog:disable -XX:+DisplayVMOutputToStderr -XX:-UsePerfData'
# Less inlining saves more in compiling than it costs: the hot loops are short methods of their own.
flags="$flags -XX:InlineSmallCode=500 -XX:FreqInlineSize=100"
# Methods that run once for each batch are not worth the optimising compiler's time. Loops still reach it.
flags="$flags -XX:Tier4InvocationThreshold=100000 -XX:Tier4CompileThreshold=100000"
# Added for commands that decode little: they end before the optimising compiler has paid for itself.
brief_command_flags='-XX:TieredStopAtLevel=1'

fail() {
  printf 'asdf-cli: %s\n' "$1" >&2
  exit 1
}

# Java reads arguments and file names in the locale's encoding, which is ASCII if there is no locale.
prefer_utf8() {
  case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
    C | POSIX | *[Uu][Tt][Ff]*8)
      if [ -d /usr/lib/locale/C.utf8 ] || [ -d /usr/lib/locale/C.UTF-8 ]; then
        export LC_ALL=C.UTF-8
      fi
      ;;
  esac
}

# Sets $java and $version. Unlike -version, -fullversion starts no JVM.
find_java() {
  remedy='install Java 17 or newer, or set JAVA_HOME to its folder'
  wanted=${JAVA_HOME:+$JAVA_HOME/bin/}java
  if [ -d "$runtime" ]; then
    remedy='use an archive that was built for this system, or the one without a Java runtime'
    wanted=$runtime/bin/java
  fi
  java=$(command -v "$wanted") || fail "cannot find $wanted; $remedy"
  version=$("$java" -fullversion 2>&1 </dev/null) || fail "cannot run $java; $remedy"
  version=${version##*full version \"}
  version=${version%%\"*}
  case $version in
    [1-9][.+-]* | 1[0-6][.+-]*) fail "$java is Java $version; $remedy" ;;
  esac
}

# Prints the cache folder, or fails. The JVM runs whatever a class archive holds, so nobody else may
# be able to write to the folder, or to replace it or one above it.
private_cache() (
  base=${XDG_CACHE_HOME:-${HOME:+$HOME/.cache}}
  case $base in /*) ;; *) exit 1 ;; esac
  if [ ! -d "$base/asdf-cli" ]; then
    # sudo may keep a HOME that belongs to someone else.
    # shellcheck disable=SC3067
    [ -n "${XDG_CACHE_HOME-}" ] || [ -O "$HOME" ] || exit 1
    umask 077
    mkdir -p "$base/asdf-cli" || exit 1
  fi
  # shellcheck disable=SC3065,SC3067
  cd -P "$base/asdf-cli" && [ -O . ] && [ ! -k . ] || exit 1
  folder=$PWD
  while [ -n "$folder" ]; do
    set -- "$@" "$folder"
    folder=${folder%/*}
  done
  unsafe=$(find "$@" -prune \( ! -user 0 ! -user "$(id -u)" -o \
    \( -perm -020 -o -perm -002 \) ! -perm -1000 \)) && [ -z "$unsafe" ] && printf '%s\n' "$PWD"
)

# Class data sharing shortens start-up. Sets $archive to the name of the class archive for this JVM
# and this jar, which need not exist yet, or to nothing, and $archived_jar to the jar it is of.
name_archive() {
  archive=
  case "${JAVA_OPTS-} ${JDK_JAVA_OPTIONS-} ${JAVA_TOOL_OPTIONS-}" in
    *Archive* | *Xshare* | *AOT*) return ;;
  esac
  cache=$(private_cache 2>/dev/null) || return 0
  # Every release may carry one modification time, so the jar is known by its inode and change time.
  key=$({ printf '%s\n' "$java $version $flags" && LC_ALL=C TZ=UTC0 ls -lnic "$jar"; } | cksum)
  archive=$cache/${key%% *}.jsa
  # Java 17 archives no class from a path that needs escaping in a URL, so it gets a copy.
  case $jar in
    *[!A-Za-z0-9/._+@-]*) archived_jar=${archive%.jsa}.jar ;;
    *) archived_jar=$jar ;;
  esac
}

archive_is_ready() {
  # shellcheck disable=SC3067
  [ -O "$archive" ] && [ -f "$archived_jar" ]
}

# An archive appears whole, by renaming. Only the run that makes the work folder goes on, and one that
# fails leaves it behind, which puts off the next attempt for an hour.
make_archive() (
  work=$archive.work
  find "$cache/." ! -name . -prune -name '*.work' -mmin +60 -exec rm -rf {} +
  mkdir "$work" || exit 0
  trap 'rm -rf "$work"; exit' HUP INT TERM
  unset JDK_JAVA_OPTIONS JAVA_TOOL_OPTIONS _JAVA_OPTIONS
  if [ ! -f "$archived_jar" ]; then
    cp "$jar" "$work/jar" && mv -f "$work/jar" "$archived_jar" || exit 0
  fi
  # shellcheck disable=SC2086
  nice "$java" $flags $brief_command_flags -XX:DumpLoadedClassList="$work/classes" -cp "$archived_jar" \
    io.github.asdf4j.cli.TrainingRun "$samples" "$work" &&
    nice "$java" $flags -Xshare:dump -XX:SharedClassListFile="$work/classes" \
      -XX:SharedArchiveFile="$work/archive" -cp "$archived_jar" &&
    mv -f "$work/archive" "$archive" && rm -rf "$work" || exit 0
  # Only the newest four stay.
  # shellcheck disable=SC2012
  ls -t "$cache"/*.jsa | tail -n +5 | while IFS= read -r old; do rm -f "$old" "${old%.jsa}.jar"; done
)

# Takes when to make a missing class archive, "first" or "meanwhile", and then the user's arguments.
launch() {
  when=$1
  shift
  [ -f "$jar" ] || fail "cannot find $jar"
  prefer_utf8
  find_java
  name_archive
  if [ -n "$archive" ] && ! archive_is_ready; then
    if [ "$when" = first ]; then
      make_archive </dev/null >/dev/null 2>&1 || :
    else
      # It holds none of the caller's pipes open, and is no child of the JVM.
      (exec </dev/null >/dev/null 2>&1 3>&- 4>&- 5>&- 6>&- 7>&- 8>&- 9>&- && { make_archive || : & })
    fi
  fi

  case ${1-} in
    inspect | info | search | set | wcs | cutout | help | -h | --help | --version) flags="$flags $brief_command_flags" ;;
    *)
      # A new heap faults in far fewer pages, where Linux gives huge ones on request.
      if read -r pages 2>/dev/null </sys/kernel/mm/transparent_hugepage/enabled; then
        case $pages in *'[madvise]'*) flags="$flags -XX:+UseTransparentHugePages" ;; esac
      fi
      ;;
  esac
  [ ! -t 1 ] || flags="$flags -Dasdf.terminal=true"
  # Histograms fit the terminal, whose width a shell seldom exports.
  if [ "${1-}" = stats ] && [ -t 1 ] && [ -z "${COLUMNS-}" ] && size=$(stty size 2>/dev/null </dev/tty); then
    export COLUMNS="${size#* }"
  fi
  [ ! -t 2 ] || [ "${TERM-}" = dumb ] || flags="$flags -Dasdf.progress=true"

  if archive_is_ready; then
    set -- -XX:SharedArchiveFile="$archive" -jar "$archived_jar" "$@"
    # A copy of the jar does not have asdf-s3.jar beside it.
    [ "$archived_jar" = "$jar" ] || set -- "-Dasdf.lib=${jar%/*}" "$@"
  else
    set -- -jar "$jar" "$@"
  fi
  # JAVA_OPTS is split into words but not expanded as file names.
  set -f
  # shellcheck disable=SC2086
  exec "$java" $flags ${JAVA_OPTS-} "$@"
}
