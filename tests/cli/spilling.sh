#!/bin/sh
# Games that do not fit in memory are spilled to TMPDIR.
. "$(dirname "$0")/lib.sh"
. "$top/tests/cli/curate-lib.sh"

# wordy COUNT KINDS: as "many", with a kilobyte of comment in each game.
wordy() {
    many "$@" | awk 'BEGIN { while (length(words) < 1000) words = words " so" }
        { sub(/1\. e4/, "& {" words "}"); print }'
}

check 'sort orders a file of three times its memory, also in place' '
    wordy 3000 700 >in
    seq 3000 | awk "{ print \$1 * 7919 % 700, \$1 }" | sort -s -n -k1,1 | cut -d" " -f2 >order
    partie sort -j3 --memory 1M -k Round in >out
    prints "$(paste -sd " " order)" ids out
    partie sort --memory 1M -k Id out -o out
    cmp out in
'

check 'eight threads compress the temporary files, and write the same games' '
    wordy 3000 700 >in
    for tool in "sort -k Round" uniq; do
        partie $tool -j1 in >wanted
        (ulimit -f 2000 && partie $tool -j8 --memory 2M in) | cmp - wanted
    done
'

check 'TMPDIR is needed only for games that do not fit in memory' '
    wordy 3000 700 >in
    exits 2 env TMPDIR=/nonexistent partie sort --memory 1M in
    env TMPDIR=/nonexistent partie sort -k Id in >out
    cmp out in
'

check 'uniq merges the comments of spilled games' '
    { game 0 A B "1. d4 {first} d5 *"; wordy 3000 1000; game 1 A B "1. d4 d5 {last} *"; } >in
    partie uniq -j3 --memory 4M in >out
    prints "$(seq -s " " 0 1000)" ids out
    contains out "1. d4 {first} 1... d5 {last} *"
'

check 'split --by keeps the order of spilled games' '
    wordy 3000 2 >in
    partie split -j2 --memory 1M --by Round --prefix round- in >list
    prints "$(seq -s " " 2 2 3000)" ids round-0.pgn
    prints "$(seq -s " " 1 2 3000)" ids round-1.pgn
'

check 'games of every kind, from many files and shards, come out as they do from memory' '
    wordy 500 70 >plain
    { printf "\357\273\277"; wordy 300 70 | sed "s/\$/$(printf "\r")/"; } >windows
    wordy 100 70 | tr "\n" "\r" >old
    : >empty
    printf "e2e4 e7e5\nd2d4\n" >lines
    {
        printf "[White \"M\374ller\"]\n\n1.e4   Ke7 *\n1. a3 *\n"
        game 1 A B "1. e4 {$(seq -s " " 20000)} *"
        game 2 A B "1. e4 e5"
        wordy 50 70
        printf "[Black \"no newline at the end\"] 1. h3 *"
    } >odd
    for tool in "sort -k Round" "sort --shuffle" uniq; do
        for options in -j3 "--shard 2/3" "--encoding latin1"; do
            set -- $tool $options -q --keep-broken plain empty lines odd old plain windows
            partie "$@" >wanted
            partie "$@" --memory 1M >out
            cmp out wanted
        done
    done
'

finish
