#!/bin/sh
# Broken games, limits and failures: each is reported, and costs no more than it must.
. "$(dirname "$0")/lib.sh"

before='[White "Before"]

1. d4 *
'
after='[White "After"]

1. c4 {fine} *
'

# between COMMAND...: prints a game whose moves COMMAND prints, between two sound ones.
between() {
    printf '%s\n[White "Ada"]\n[Black "Ivo"]\n\n' "$before"
    "$@"
    printf ' *\n\n%s' "$after"
}

# repeat COUNT TEXT
repeat() {
    yes "$2" | head -n "$1"
}

# costs_one_game CODE: the middle game of the file "input" is reported, and the others are read.
costs_one_game() {
    exits 3 partie convert input >output 2>messages
    contains messages "[$1]"
    contains messages "in game 2, Ada – Ivo"
    partie convert --to uci output >lines
    holds lines d2d4 c2c4
}

between printf '1. e4 e5 2. Ke3 Nc6' >illegal.pgn

check 'an illegal move is reported with its place, cause and game' '
    cp illegal.pgn input && costs_one_game illegal-move
    same messages <<-END
	input:8:13: error: 2. Ke3 is illegal: the king on e1 cannot reach e3 [illegal-move]
	input:5:1: note: in game 2, Ada – Ivo
	partie-convert: 1 broken game left out
	END
'

check 'an unclosed brace does not join two games' '
    between printf "1. e4 {never closed e5" >input && costs_one_game unclosed-comment
'

check 'a comment of 50 MB costs one game, and the rejects have all of it' '
    huge() {
        printf "1. e4 {" && repeat 1000000 "$(printf "%049d" 0)" && printf "}"
    }
    between huge >input && costs_one_game game-too-large
    exits 3 partie convert --rejects rejects -o output - <input
    [ $(($(wc -c <input) - $(wc -c <rejects))) -eq $((${#before} + 1 + ${#after})) ]
    rm input rejects
'

check 'a brace that closes only after 16 MiB of games closes no comment' '
    { echo "1. e4 {" && repeat 150000 "[Event \"$(printf "%0120d" 0)\"] 1. d4 *" && echo "}"; } >input
    exits 1 partie check -q input >summary
    contains summary "150001 games, 150000 plies, 1 error"
    rm input
'

check '100,000 nested variations cost one game' '
    nested() {
        printf "1. e4 " && repeat 100000 "(1. d4" && repeat 100000 ")"
    }
    between nested >input && costs_one_game variations-too-deep
    exits 3 partie convert --to uci input
'

check 'variations 1,000 deep are read' '
    { echo "1. e4" && repeat 1000 "(1. d4" && repeat 1000 ")" && echo "*"; } >input
    partie convert input >output
    partie check --strict output >summary 2>&1
    contains summary "1 game"
'

check 'a line may have 65,535 plies, and move 10000 is just a move' '
    shuffle() {
        awk -v plies="$1" "BEGIN {
            split(\"Nf3 Nf6 Ng1 Ng8\", moves)
            for (i = 0; i < plies; i++) print (i % 2 ? \"\" : i / 2 + 1 \". \") moves[i % 4 + 1]
        }"
    }
    between shuffle 65535 >input
    prints "3 games, 65537 plies, 0 errors, 0 warnings" partie check input
    between shuffle 65536 >input && costs_one_game too-many-plies
'

check 'a game may have 1,000 tags' '
    tags() {
        seq "$1" | sed "s/.*/[Tag& \"x\"]/"
    }
    between tags 998 >input && partie check input
    between tags 999 >input && costs_one_game too-many-tags
'

check 'a binary file gives no games' '
    exits 2 partie convert "$build/partie" >output
    holds output
'

check 'a missing file is trouble, and the other files are still read' '
    echo "1. e4 *" >sound
    exits 2 partie convert --to uci missing sound >output 2>messages
    holds output e2e4
    holds messages "partie-convert: missing: cannot open: No such file or directory"
'

check_with gzip 'a cut archive is trouble, and leaves the output as it was' '
    seq 20000 | sed "s/.*/[Round \"&\"] 1. e4 */" | gzip | head -c 20000 >cut.gz
    echo old >output
    exits 2 partie convert -o output cut.gz
    holds output old
'

check '--skip-broken leaves the game out, says so, and succeeds' '
    partie convert --skip-broken --to uci illegal.pgn >lines 2>messages
    holds lines d2d4 c2c4
    contains messages "1 broken game left out"
'

check '--keep-broken keeps the game up to its fault, and the rest as a comment' '
    partie convert --keep-broken --strip tags illegal.pgn >output
    holds output "1. d4 *" "" "1. e4 e5 {Ke3 Nc6} *" "" "1. c4 {fine} *" ""
'

check '--keep-broken gives no position for a game whose start is unknown' '
    printf "[FEN \"8/8\"]\n1. e4 *\n" | partie convert --keep-broken --to fen >output
    holds output
'

check '--rejects saves the broken game as it was' '
    exits 3 partie convert --rejects rejects illegal.pgn >output
    holds rejects "[White \"Ada\"]" "[Black \"Ivo\"]" "" "1. e4 e5 2. Ke3 Nc6 *" ""
'

check 'an input is not replaced if a broken game would be lost that way' '
    cp illegal.pgn input
    exits 2 partie convert -o input input
    exits 2 partie convert -o input <input
    exits 2 partie convert --rejects input input
    cmp input illegal.pgn
    partie convert --skip-broken -o input input
    partie convert --to uci input >lines
    holds lines d2d4 c2c4
'

repeat 100000 '1. e4 e5 *' >many.pgn

check 'a full disk is trouble' '
    exits 2 partie convert many.pgn >/dev/full 2>messages
    contains messages "No space left on device"
    exits 2 partie check many.pgn >/dev/full
'

check 'a write that fails leaves no file behind' '
    mkdir limited
    (ulimit -f 20 && exits 2 partie convert -o limited/output many.pgn)
    [ -z "$(ls -A limited)" ]
'

check 'a closed pipe ends a tool quietly' '
    exits 0 partie convert --to uci many.pgn 2>messages | head -n 1 >lines
    holds lines "e2e4 e7e5"
    holds messages
'

check 'a signal, even kill -9, leaves the output as it was and no other file' '
    for signal in TERM KILL; do
        mkdir "$signal" && echo old >"$signal/output" && mkfifo "$signal.pipe"
        partie convert -o "$signal/output" <"$signal.pipe" &
        { cat many.pgn && kill -s "$signal" $! && ! wait $!; } >"$signal.pipe"
        holds "$signal/output" old
        [ "$signal" = KILL ] || prints output ls -A "$signal"
    done
'

check 'output and messages are the same for any number of threads, from a file or a pipe' '
    for part in 1 2 3 4 5 6; do
        head -n 30000 many.pgn && cat illegal.pgn
    done >input
    exits 3 partie convert --to uci -j1 <input >expected 2>expected-messages
    for jobs in 2 7; do
        cat input | exits 3 partie convert --to uci -j "$jobs" >output 2>messages
        cmp output expected && cmp messages expected-messages
    done
    contains messages "<stdin>:180068:13: error:"
'

check 'shards hold each game once, of a file or of a pipe' '
    seq 3000 | sed "s/.*/[Round \"&\"]\n\n1. e4 *\n/" >input
    partie convert --to json input >expected
    for part in 1 2 3; do
        partie convert --to json --shard "$part/3" input >"file$part"
        [ "$(wc -l <"file$part")" -gt 900 ]
        cat input | partie convert --to json --shard "$part/3" >"pipe$part"
    done
    cat file1 file2 file3 | cmp - expected
    paste -d "\n" pipe1 pipe2 pipe3 | cmp - expected
'

check 'control characters in a game do not reach the messages' '
    printf "[White \"\033[2J\"]\n1. \033c *\n" | exits 1 partie check 2>messages
    lacks messages "$(printf "\033")"
    contains messages "\x1b[2J"
'

finish
