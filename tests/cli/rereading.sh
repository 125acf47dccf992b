#!/bin/sh
# Plain files that do not fit in memory are read again. A missing TMPDIR shows that no copy is made.
. "$(dirname "$0")/lib.sh"
. "$top/tests/cli/curate-lib.sh"

# wordy COUNT KINDS: as "many", with a kilobyte of comment in each game.
wordy() {
    many "$@" | awk 'BEGIN { while (length(words) < 1000) words = words " so" }
        { sub(/1\. e4/, "& {" words "}"); print }'
}

# meddle COMMAND...: runs COMMAND once the output of uniq has begun, long before its end. The output
# is left in "out", and the exit status in "status".
meddle() {
    wordy 3000 3000 >in
    cp in wanted
    {
        meddle_status=0
        partie uniq --memory 2M in 2>err || meddle_status=$?
        echo "$meddle_status" >status
    } | {
        dd bs=1 count=1 2>/dev/null
        "$@"
        cat
    } >out
}

# overwrite OFFSET TEXT: changes "in" in place.
overwrite() {
    printf %s "$2" | dd of=in bs=1 seek="$1" conv=notrunc 2>/dev/null
}

append() {
    game 0 C D '1. d4 *' >>in
}

shorten() {
    head -c 2000000 wanted >in
}

check 'sort needs no room in TMPDIR for files of three times its memory' '
    wordy 3000 700 >in
    seq 3000 | awk "{ print \$1 * 7919 % 700, \$1 }" | sort -s -n -k1,1 | cut -d" " -f2 >order
    env TMPDIR=/nonexistent partie sort -j3 --memory 1M -k Round in >out
    prints "$(paste -sd " " order)" ids out
    env TMPDIR=/nonexistent partie sort --memory 1M -k Id out -o out
    cmp out in
'

check 'larger files, packed files and standard input go to TMPDIR' '
    wordy 3000 700 >in
    gzip -c in >packed
    exits 2 env TMPDIR=/nonexistent partie sort --memory 512K in
    exits 2 env TMPDIR=/nonexistent partie sort --memory 1M in packed
    exits 2 env TMPDIR=/nonexistent partie sort --memory 1M <in
'

check 'uniq needs room only for its keys, also when it merges notes' '
    { game 0 A B "1. d4 {first} d5 *"; wordy 3000 1000; game 1 A B "1. d4 d5 {last} *"; } >in
    env TMPDIR=/nonexistent partie uniq -j3 --memory 4M in >out
    prints "$(seq -s " " 0 1000)" ids out
    contains out "1. d4 {first} 1... d5 {last} *"
'

check 'split --by reads its files again too' '
    wordy 3000 2 >in
    env TMPDIR=/nonexistent partie split -j2 --memory 1M --by Round --prefix round- in >list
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

check 'a file may be deleted, or grow, before it is read again' '
    for deed in "rm in" append; do
        meddle $deed
        holds status 0
        cmp out wanted
    done
'

check 'a file that is changed before it is read again is an error, and no wrong game is written' '
    for deed in "overwrite 3000000 x" shorten; do
        meddle $deed
        holds status 2
        holds err "partie-uniq: in: was changed while it was being read"
        head -c "$(wc -c <out)" wanted | cmp - out
    done
'

check 'a file that is replaced before its turn is read as it is then' '
    wordy 3000 3000 >in
    # The messages fill the pipe, which holds the run back in the first file.
    { yes "1. e4 Ke7 *" | head -n 20000; cat in; } >noisy
    game 1 C D "1. d4 d5 2. c4 *" >second
    game 0 E F "1. c4 c5 2. d4 *" >other
    { partie uniq -j1 --memory 2M noisy second 2>&1 >out || echo $? >status; } |
        { dd bs=1 count=1 && mv other second && cat; } >/dev/null 2>&1
    holds status 3
    prints "$(seq -s " " 3000) 0" ids out
'

check 'more files than can be held open are copied' '
    wordy 40 70 >in
    set -- $(yes in | head -n 40)
    partie sort -k Round "$@" >wanted
    sh -c "ulimit -n 20 && partie sort --memory 1M -k Round $*" | cmp - wanted
'

finish
