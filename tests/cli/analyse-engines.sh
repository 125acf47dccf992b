#!/bin/sh
# partie analyse: starting engines, their faults, and the cache.
. "$(dirname "$0")/lib.sh"
. "$top/tests/cli/analyse-lib.sh"

printf '[White "Ann"]\n\n1. f3  e5 {mine} 2. g4 Qh4# 0-1\n\n' >first.pgn
printf '[White "Bob"]\n\n1. e4 *\n\n' | cat first.pgn - >two.pgn

# soon COMMAND...: COMMAND succeeds within ten seconds.
soon() {
    for _ in $(seq 200); do
        ! "$@" || return 0
        sleep 0.05
    done
    miss
}

# None of the processes in the file "pids" runs. One that nobody has waited for yet has the state Z.
have_ended() {
    while read -r pid; do
        ! grep -qs '^State:.[^Z]' "/proc/$pid/status" || return 1
    done <pids
}

# fails_with COMMANDS MESSAGE [OPTION...]: if the engine does this in the first game, that game is
# copied with the MESSAGE, and the second is analysed.
fails_with() {
    on "f3 e5" "$1" | cat - sound >faulty
    message=$2
    shift 2
    rm -f pids
    SCRIPT=faulty PIDS=pids exits 3 analyse -j1 two.pgn -o out.pgn "$@" 2>errors
    contains errors "two.pgn:1: game 1 was not analysed: in the position rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2, the engine $message"
    head -n 4 out.pgn | cmp - first.pgn
    contains out.pgn "1. e4 {[%eval 0.31]"
    soon have_ended
}

check 'an engine that crashes loses no game' '
    fails_with "kill -KILL \$\$" "crashed with signal 9"
    fails_with "echo no network >&2; exit 7" "ended with exit status 7, and said: no network"
'

check 'nor does one that hangs' '
    fails_with hang "gave no answer in 2 seconds" --timeout 2
'

check 'nor one that floods' '
    fails_with "yes \$(printf %01000d 0)" "printed too much"
    fails_with "cat /dev/zero" "printed too much"
    fails_with "cat /dev/zero >&2" "printed too much"
'

check 'nor one that names an illegal move, or gives no evaluation' '
    fails_with "answer \"cp 0 pv e2e5\"" "named the illegal move '\''e2e5'\''"
    fails_with "answer \"cp 0 pv e2e4 e5e4\"" "named the illegal move '\''e5e4'\''"
    fails_with "echo bestmove 0000" "named the illegal move '\''0000'\''"
    fails_with "echo bestmove e2e4" "named a move, but gave no evaluation"
'

check 'an engine that always fails is given up, and all games are written' '
    for i in 1 2 3 4 5 6 7 8; do cat first.pgn; done >many.pgn
    rm -f pids
    SCRIPT=/dev/null PIDS=pids exits 3 analyse -j1 many.pgn >out.pgn 2>errors
    cmp many.pgn out.pgn
    prints 5 grep -c . pids
    contains errors "game 8 was not analysed: the engine has failed too often"
'

check 'bounds, chatter and CR LF in an answer do no harm' '
    on e4 "printf \"%s\\\\r\\\\n\" \"info depth 3 score cp 20 pv c7c5 nodes 9\" \"info depth 4 score cp 99 lowerbound pv c7c5\" \"info string score cp 5 pv a1a1\" \"info depth 4 score cp 7\" \"bestmove c7c5 ponder g1f3\"" |
        cat - sound >chatty
    SCRIPT=chatty analyse --white Bob two.pgn >actual
    contains actual "1. e4 {[%eval -0.20]"
'

check 'a program that is missing or is no engine is an error, and leaves the output alone' '
    echo old >out.pgn
    exits 2 partie analyse --engine no-such-engine two.pgn -o out.pgn 2>errors
    contains errors "no program '\''no-such-engine'\'' is in PATH"
    exits 2 partie analyse --engine "./x; touch made" two.pgn -o out.pgn 2>errors
    contains errors "cannot start the engine"
    exits 2 partie analyse --engine true two.pgn -o out.pgn 2>errors
    contains errors "does not start as a UCI engine: it ended with exit status 0"
    holds out.pgn old
    test ! -e made
'

check 'options and limits reach the engine, and wrong ones are refused' '
    TOLD=options analyse -j1 --option "skill level=3" --depth 4 --movetime 50 fool.pgn >/dev/null
    contains options "setoption name Skill Level value 3"
    contains options "go depth 4 movetime 50"
    for option in Skil=3 "Skill Level=21" MultiPV=2 "$(printf "Book File=a\nquit")"; do
        exits 2 analyse --option "$option" fool.pgn 2>errors
        contains errors "${option%%=*}"
    done
    BASIC=1 exits 2 analyse --puzzles fool.pgn
'

check 'no text of a game reaches the engine' '
    printf "[White \"evil\"]\n[FEN \"%s evil\"]\n\n{\nevil\n} 1. e4 *\n" "$(partie pos --to fen)" >evil.pgn
    echo "$(partie pos --to fen) id \"evil\"; evil" >evil.epd
    TOLD=told analyse --skip-broken --to pgn evil.pgn evil.epd >/dev/null
    contains told "position fen"
    lacks told evil
'

check 'a single game keeps two engines busy' '
    { on startpos "until [ -e second ]; do sleep 0.02; done; answer \"cp 0 pv e2e4\""; on f3 ": >second; answer \"cp 0 pv e7e5\""; } |
        cat - sound >waiting
    SCRIPT=waiting analyse -j2 --timeout 10 fool.pgn >/dev/null
'

check 'no engine outlives a kill, and a second run goes on where the first stopped' '
    analyse two.pgn >expected
    on "f3 e5 g4" hang | cat - sound >stuck
    for signal in KILL TERM; do
        rm -f pids hanging cache.db* out.pgn resumed
        SCRIPT=stuck PIDS=pids partie analyse --engine "$engine" -j1 --cache cache.db two.pgn -o out.pgn &
        soon [ -e hanging ]
        kill -$signal $!
        wait $! || true
        soon have_ended
        TOLD=resumed analyse -j1 --cache cache.db two.pgn -o out.pgn
        cmp expected out.pgn
        prints 2 grep -c ^go resumed
    done
'

# searches OPTION...: how many searches a run with the cache makes.
searches() {
    rm -f counted
    TOLD=counted analyse --cache kept.db fool.pgn "$@" >/dev/null
    awk '/^go/ { count++ } END { print count + 0 }' counted
}

check 'the cache tells limits, options and builds of an engine apart' '
    prints 4 searches
    prints 0 searches
    prints 4 searches --nodes 9
    prints 4 searches --option "Skill Level=1"
    echo "# rebuilt" | cat "$engine" - >rebuilt
    chmod +x rebuilt
    prints 4 searches --engine ./rebuilt
    prints 0 searches
'

check 'another file is not taken for a cache' '
    partie index games.db two.pgn
    cat games.db first.pgn two.pgn >before
    for file in games.db first.pgn two.pgn; do
        exits 2 analyse --cache $file two.pgn
    done
    cat games.db first.pgn two.pgn | cmp - before
'

finish
