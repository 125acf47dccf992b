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
#
# The scripts are POSIX shell, but they run in bash, because only bash tells the exit status of
# every command in a pipe.
# shellcheck shell=bash

[ -n "${BASH_VERSION-}" ] || exec bash "$0" "$@"
set -o posix +o braceexpand
shopt -s xpg_echo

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

# "set -e" sees only the last command of a pipe, and nothing on the left of "&&" or inside "$(...)".
# So this runs after every command, with the statuses of its pipe. It fails the current check if
# any command crashed, or if one before the last ended in an error.
watch_statuses() {
    case " $* " in
    # A sanitizer's report, or SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE or SIGSEGV.
    *' 99 '* | *' 13'[2-69]' '*) watch_problem='a crash' ;;
    *) watch_problem='' ;;
    esac
    for watch_status in "${@:1:$#-1}"; do
        # 1 and 3 are answers ("no" and "broken games"), and 141 means that the reader left early.
        case $watch_status in
        0 | 1 | 3 | 141) ;;
        *) watch_problem='an error inside a pipe' ;;
        esac
    done
    if [ -n "$watch_problem" ]; then
        echo "$watch_problem: exit status $*" >>"$scratch/log"
        : >"$scratch/missed"
    fi
    # No command follows the last one of a subshell, so its statuses are read when it exits.
    if [ "$BASHPID" != "$watched_shell" ]; then
        watched_shell=$BASHPID
        trap 'watch_statuses "${PIPESTATUS[@]:-0}"' EXIT
    fi
}
watched_shell=$BASHPID
set -o functrace -o errtrace
trap 'watch_statuses "${PIPESTATUS[@]:-0}"' DEBUG RETURN ERR

# check SENTENCE BODY: passes if BODY succeeds. It runs in a subshell under "set -e", with no
# input. What it prints is shown only if it fails.
check() {
    checks=$((checks + 1))
    (
        set -e
        # The "exit" lets watch_statuses see the body's last pipe.
        eval "$2
            exit"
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
    rm -f "$scratch/log" "$scratch/missed"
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

# Fails the current check, also from where "set -e" does not reach, such as the left of "&&".
miss() {
    : >"$scratch/missed"
    return 1
}

# cmp and test are assertions, which fail the check wherever they stand. For a condition, write
# "command cmp" or "[".
cmp() {
    command cmp "$@" || miss
}
test() {
    command test "$@" || miss
}

# exits STATUS COMMAND...: COMMAND ends with exactly STATUS.
exits() {
    exits_wanted=$1 exits_got=0
    shift
    [ "$1" != cmp ] || set -- command "$@"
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
