#!/bin/sh
# Tests of lib.sh itself: each way in which a check can go wrong must fail it.
. "$(dirname "$0")/lib.sh"

printf '#!/bin/sh\nkill -s SEGV $$\n' >crash
chmod +x crash
echo a >a
echo b >b

# verdict STATUS BODY: a script whose one check is BODY ends with STATUS.
verdict() {
    printf '. "%s/tests/cli/lib.sh"\ncd "%s"\ncheck inner "$1"\nfinish\n' "$top" "$PWD" >inner.sh
    exits "$1" env PARTIE_SOURCE="$top" PARTIE_BUILD="$build" sh inner.sh "$2"
}

check 'a crash fails the check, wherever it happens' '
    verdict 1 "./crash | cat"
    verdict 1 "echo | ./crash | cat; true"
    verdict 1 "./crash && true; true"
    verdict 1 "if ./crash; then :; fi"
    verdict 1 "echo \"\$(./crash)\""
    verdict 1 "echo \"\$(./crash | cat)\""
    verdict 1 "{ ./crash | cat; } | cat"
    verdict 1 "f() { ./crash | cat; }; exits 0 f"
'

check 'an error inside a pipe fails the check' '
    verdict 1 "partie convert absent.pgn | partie check --strict"
'

check 'the first of two assertions joined by && fails the check' '
    verdict 1 "for i in 1 2; do cmp a b && cmp a a; done; true"
    verdict 1 "test -e absent && true; true"
    verdict 1 "contains a b && true; true"
'

check 'answers, expected errors and a reader that leaves early do not fail it' '
    verdict 0 "grep b a | cat"
    verdict 0 "exits 2 partie convert absent.pgn | cat"
    verdict 0 "yes | head -n 1"
    verdict 0 "exits 1 cmp a b && cmp a a"
'

check 'lint finds a tool on the left of &&, except in the last statement' '
    printf "check x \047\n partie a && b\n exits 0 partie c && d\n partie e &&\n f\n\047\n" >script
    exits 1 awk -f "$top/build-aux/lint-checks.awk" script >found
    holds found "script:2: a failure on the left of && is ignored here; use two lines"
'

finish
