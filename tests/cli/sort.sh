#!/bin/sh
. "$(dirname "$0")/lib.sh"
. "$top/tests/cli/curate-lib.sh"

# keeps_games [OPTION...] FILE...: in either order, the copies read back as the same games.
keeps_games() {
    partie convert -q "$@" | partie convert -q --to json | sort >wanted
    for key in number number:r; do
        partie sort -q -k "$key" "$@" | partie convert -q | partie convert -q --to json | sort |
            same wanted
    done
}

check 'rounds are in natural order, ties keep theirs, and missing values come last' '
    n=0
    for round in 10 "?" 2.10 9 2.9 9; do game $((n += 1)) A B "*" "Round=$round"; done >in
    gives "5 3 4 6 1 2" partie sort -k Round in
    gives "1 4 6 3 5 2" partie sort -k Round:r in
'

check 'later keys part the ties of earlier ones, and the default is the date' '
    {
        game 1 b x "1. e4 *" Date=2001.02.03
        game 2 a x "1. e4 e5 *" Date=2001.01.09
        game 3 c x "1. e4 e5 *" "Date=1999.??.??"
    } >in
    gives "3 2 1" partie sort in
    gives "2 3 1" partie sort -k plies:r,White in
    gives "3 2 1" partie sort -k plies:r -k White:r in
'

check 'a field of a ply is refused as a key' '
    exits 2 partie sort -k san 2>err
    contains err "many values"
'

check 'more games than fit in memory are sorted as sort(1) does it, in place' '
    many 5000 700 >in
    seq 5000 | awk "{ print \$1 * 7919 % 700, \$1 }" | sort -s -n -k1,1 | cut -d" " -f2 >order
    partie sort -j3 --memory 64K -k Round in -o in
    prints "$(paste -sd " " order)" ids in
'

check 'a shuffle keeps every game, and depends on the seed alone' '
    many 300 7 >in
    partie sort --shuffle --seed 1 -j1 in >one
    partie sort --shuffle --seed 1 -j3 --memory 64K <in | same one
    partie sort --shuffle --seed 2 in | exits 1 cmp -s one -
    exits 1 cmp -s one in
    partie sort -k Id one | same in
'

check 'bytes are kept: encodings, line ends, spacing and illegal moves' '
    printf "[White \"M\374ller\"]\r\n\r\n1.e4   Ke7 *\r\n\r\n" >first
    printf "[White \"\303\211va\"]\n\n1. d4 {  so } 1-0\n\n" >second
    cat first second | partie sort -k White >out
    cat second first | cmp out -
'

check 'games with no tags, no moves or no result do not run together' '
    printf "[White \"A\"]\n" >a
    printf "1. e4 e5 ; the end" >b
    printf "[Black \"B\"]\n[Result \"1-0\"]\n\n1. a3\n" >c
    printf "1. h3 1-0\n" >d
    printf "[White \"F\"]\n[Result \"+/-\"]\n\n+/-\n" >e
    cat a >f
    partie sort -q a b c d e f a | partie convert -q --to uci >out
    holds out "" "e2e4 e7e5" a2a3 h2h3 "" "" ""
'

check 'an unclosed comment swallows no other game' '
    { game 1 A B "1. e4 {open"; game 2 C D "1. d4 {closed} *"; } >in
    game 3 E F "1. c4 } *" >stray
    exits 3 partie sort -k number in stray >out
    prints "3 2" ids out
'

check 'a file with only carriage returns mixes with others' '
    { game 1 A B "1. e4 ; note
e5 *"; game 2 C D "1. d4 *"; } | tr "\n" "\r" >old
    game 3 E F "1. c4 *" >new
    keeps_games old new
'

check 'lines stay lines among themselves, and become PGN among other games' '
    printf "e2e4 e7e5\nd2d4\n" >lines
    partie sort -k plies lines >out
    holds out d2d4 "e2e4 e7e5"
    game 1 A B "1. c4 *" >pgn
    partie sort lines pgn lines | partie convert --to uci >out
    holds out "e2e4 e7e5" d2d4 c2c4 "e2e4 e7e5" d2d4
'

check 'the start and the variant of the command line go with the games' '
    game 1 A B "1. Kd2 *" >in
    partie sort --start "4k3/8/8/8/8/8/P7/4K3 w - - 0 1" in | partie convert --to uci >out
    holds out "fen 4k3/8/8/8/8/8/P7/4K3 w - - 0 1 moves e1d2"
    game 1 A B "1. Be3 *" | partie sort --variant shatranj | partie check
'

check 'games from a database or a printed record become PGN' '
    game 1 A B "1. e4 {so} e5 (1... c5) *" | partie index -q games.db
    printf "Morphy – Anderssen\nParis 1858\n\n1. d2–d4 d7–d5\n2. c2–c4 d5:c4\n" >printed
    keeps_games games.db printed
    game 2 A B "1. e4 e5 *" >bare
    gives 1 partie uniq bare games.db
    gives "" partie uniq --against games.db bare
'

check_shared 'odd but sound files read back as the same games, all mixed' '
    set --
    for file in "$shared"/cases/*.pgn; do
        if partie check "$file" >/dev/null 2>&1; then set -- "$@" "$file"; fi
    done
    partie convert -q "$@" >all
    partie sort -q -k 0 "$@" | partie convert -q | same all
    partie sort -q --shuffle "$@" | partie convert -q | sort >lines
    sort all | same lines
'

finish
