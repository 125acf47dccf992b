# Helpers for the tests of the command line, which speak TAP. A script looks like this:
#
#     #!/bin/sh
#     . "$(dirname "$0")/lib.sh"
#
#     check 'the start has twenty moves' '
#         prints 20 partie pos --perft 1
#     '
#
#     finish
#
# Run by itself, it tests the tools in build/, or in $PARTIE_BUILD. All its checks share one
# scratch folder, which is the current one; KEEP=1 leaves it in place.

top=${PARTIE_SOURCE:-$(cd "$(dirname "$0")/../.." && pwd)}
build=${PARTIE_BUILD:-$top/build}
[ -d "$build" ] || build=$top
build=$(cd "$build" && pwd)
fixtures=$top/tests/fixtures

# Real games and records, which are not ours to distribute.
shared=${PARTIE_SHARED:-$top/../shared}

tab=$(printf '\t')
checks=0 failures=0

export PATH="$build:$PATH:/usr/games" LC_ALL=C
unset NO_COLOR COLUMNS

scratch=$(mktemp -d "${TMPDIR:-/tmp}/partie-test.XXXXXX") || exit 1
trap 'cd / && [ -z "${KEEP-}" ] && chmod -R u+rwx "$scratch" && rm -rf "$scratch"' EXIT
trap 'exit 1' HUP INT TERM
mkdir "$scratch/work" && cd "$scratch/work" || exit 1

# check SENTENCE BODY: passes if BODY succeeds. It runs in a subshell under "set -e", with no
# input. What it prints is shown only if it fails.
check() {
    : >"$scratch/log"
    rm -f "$scratch/missed"
    checks=$((checks + 1))
    (
        set -e
        eval "$2"
    ) </dev/null >>"$scratch/log" 2>&1
    # Tested apart, since "if (...)" would turn "set -e" off.
    outcome=$?
    if [ "$outcome" -eq 0 ] && [ ! -e "$scratch/missed" ]; then
        printf 'ok %d - %s\n' "$checks" "$1"
    else
        failures=$((failures + 1))
        printf 'not ok %d - %s\n' "$checks" "$1"
        printf '%s\n' "$2" | cat - "$scratch/log" | awk '{ print "# " $0 }'
    fi
}

# skip SENTENCE REASON
skip() {
    checks=$((checks + 1))
    printf 'ok %d - %s # SKIP %s\n' "$checks" "$1" "$2"
}

# check_with 'PROGRAM...' SENTENCE BODY: a check that is skipped where a PROGRAM is missing.
check_with() {
    for program in $1; do
        command -v "$program" >/dev/null || {
            skip "$2" "$program is not installed"
            return
        }
    done
    check "$2" "$3"
}

# check_shared SENTENCE BODY: a check that reads $shared, and is skipped where that is absent.
check_shared() {
    if [ -d "$shared/corpus" ]; then
        check "$1" "$2"
    else
        skip "$1" "the shared games are absent"
    fi
}

# Fails the check at hand, also from where "set -e" does not reach, such as the left of "&&".
miss() {
    : >"$scratch/missed"
    return 1
}

# exits STATUS COMMAND...: COMMAND ends with exactly STATUS.
exits() {
    exits_wanted=$1 exits_got=0
    shift
    "$@" || exits_got=$?
    [ "$exits_got" -eq "$exits_wanted" ] && return
    echo "exit status $exits_got, not $exits_wanted: $*" >>"$scratch/log"
    miss
}

# same FILE: FILE holds exactly what is on standard input, such as a here-document.
same() {
    diff -u - "$1" || miss
}

# holds FILE [LINE...]: FILE holds exactly these lines; with none, it is empty.
holds() {
    holds_file=$1
    shift
    { [ $# -eq 0 ] || printf '%s\n' "$@"; } | same "$holds_file"
}

# prints TEXT COMMAND...: COMMAND succeeds, and its whole output is TEXT and a newline.
prints() {
    prints_wanted=$1
    shift
    exits 0 "$@" >"$scratch/printed" && holds "$scratch/printed" "$prints_wanted"
}

# contains FILE TEXT: TEXT is somewhere in FILE.
contains() {
    grep -qF -e "$2" "$1" && return
    echo "$1 lacks \"$2\"; it holds:" && cat "$1"
    miss
}

# lacks FILE TEXT: TEXT is nowhere in FILE.
lacks() {
    exits 1 grep -F -e "$2" "$1"
}

# Ends the script. One that stops before this has no plan, which fails it.
finish() {
    echo "1..$checks"
    [ -z "${KEEP-}" ] || echo "# files are kept in $scratch/work"
    exit $((failures > 0))
}
