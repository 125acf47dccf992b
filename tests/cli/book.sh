#!/bin/sh
. "$(dirname "$0")/lib.sh"

classics=$top/seeds/classics.pgn

# game RESULT MOVES [TAGS]
game() {
    printf '[Result "%s"]%s\n\n%s %s\n\n' "$1" "${3-}" "$2" "$1"
}

# advice BOOK [POSITION]: the book's moves on one line, as SAN:WEIGHT.
advice() {
    partie book probe --no-header "$@" | awk '{ printf "%s%s:%s", (NR > 1 ? " " : ""), $1, $3 }'
    echo
}

# entries BOOK: its entries in hex, a line each, in order of key and move. It needs no partie.
entries() {
    od -An -v -tx1 -w16 "$1" | tr -d ' ' | grep -v '^0000000000000000' | sort
}

{
    game 1-0 '1. e4 e5 2. Nf3' '[White "Anderssen"]'
    game 1/2-1/2 '1. e4 c5 2. Nf3'
    game 0-1 '1. e4 e5 2. f4'
    game 1/2-1/2 '1. d4 d5'
    game 0-1 '1. f3 e5'
    game '*' '1. c4 (1. Nf3 d5 (1... Nf6)) e5'
} >few.pgn

check 'a weight is two for a win and one for a draw, and a move that only lost is left out' '
    partie book make -o few.bin few.pgn
    partie book probe few.bin >actual
    holds actual "san${tab}uci${tab}weight${tab}share" "e4${tab}e2e4${tab}3${tab}60.0" \
        "c4${tab}c2c4${tab}1${tab}20.0" "d4${tab}d2d4${tab}1${tab}20.0"
    prints "e5:2 c5:1" advice few.bin e4
    prints "Nf3:2" advice few.bin e4 --play e5
'

check 'unfinished games are no draws' '
    { game "*" "1. e4" && game "*" "1. e4" && game "*" "1. e4"; } | partie book make -o open.bin
    prints "e4:1" advice open.bin
'

check 'moves can weigh by their games, or all the same' '
    partie book make -o b.bin --weight games few.pgn
    prints "e4:3 c4:1 d4:1 f3:1" advice b.bin
    partie book make -o b.bin --weight uniform few.pgn
    prints "c4:1 d4:1 e4:1 f3:1" advice b.bin
'

check 'the minimums are those of a move, and a share is of all moves played' '
    partie book make -o b.bin --min-games 2 few.pgn
    prints "e5:2" advice b.bin e4
    partie book make -o b.bin --min-share 50% --min-games 2 few.pgn
    prints "e4:3" advice b.bin
    partie book make -o b.bin --min-share 0.51 --min-games 2 few.pgn
    exits 1 partie book probe b.bin
    exits 2 partie book make -o b.bin --min-share 5 few.pgn 2>errors
    contains errors "0.05 or 5%"
'

check 'a book can be for one side, of few plies, or of selected games' '
    partie book make -o b.bin --only black few.pgn
    exits 1 partie book probe b.bin
    prints "e5:2 c5:1" advice b.bin e4
    partie book make -o b.bin --max-plies 2 few.pgn
    prints "e5:2 c5:1" advice b.bin e4
    exits 1 partie book probe b.bin "e4 e5"
    partie book make -o b.bin --white Anderssen few.pgn
    prints "e4:2" advice b.bin
'

check 'side lines count only when they are asked for, and only to --max-plies' '
    exits 1 partie book probe few.bin Nf3
    partie book make -o b.bin --side-lines few.pgn
    prints "d5:1 Nf6:1" advice b.bin Nf3
    partie book make -o b.bin --side-lines --max-plies 1 few.pgn
    prints "e4:3 Nf3:1 c4:1 d4:1" advice b.bin
    exits 1 partie book probe b.bin Nf3
'

check 'the nine published keys hold' '
    { game "*" "e4 d5 e5 f5 Ke2 Kf7 a3" && game "*" "a4 b5 h4 b4 c4 bxc3 Ra3 a6"; } >keys.pgn
    partie book make -o keys.bin keys.pgn
    partie book dump keys.bin >actual
    for entry in 463b96181691fc9c:e2e4 823c9b50fd114196:d7d5 0756b94461c50fb0:e4e5 \
        662fafb965db29d4:f7f5 22a48b5a8e47ff78:e1e2 652a607ca3f242c1:e8f7 00fdd303c946bdd9:a2a3 \
        3c8123ea7b067637:b4c3 5c3f9b829b279560:a7a6; do
        contains actual "${entry%:*}$tab${entry#*:}${tab}1${tab}0"
    done
'

check 'an entry is big-endian' '
    game 1-0 e4 | partie book make -o one.bin
    prints 463b96181691fc9c031c000200000000 entries one.bin
'

check 'a game with a set-up castles as king takes rook, and promotes' '
    fen="4k3/P7/8/8/8/8/8/4K2R w K - 0 1"
    game 1-0 "O-O Kd7 a8=N" "[FEN \"$fen\"]" | partie book make -o b.bin
    partie book dump --no-header b.bin | cut -f2 | sort >actual
    holds actual a7a8n e1h1
    prints "O-O${tab}e1g1${tab}2${tab}100.0" partie book probe --no-header b.bin "$fen"
    prints "a8=N:2" advice b.bin "$fen" --play "O-O Kd7"
'

check 'a shatranj position is not one of chess' '
    fen="4k3/p7/8/8/8/8/P7/4K2R w - - 0 1"
    game 1-0 Rh7 "[FEN \"$fen\"][Variant \"shatranj\"]" | partie book make -o b.bin
    prints "Rh7:2" advice b.bin --variant shatranj "$fen"
    exits 1 partie book probe b.bin "$fen"
'

check 'weights past 16 bits keep their proportions, and the least stays' '
    awk "BEGIN { for (i = 0; i < 60000; i++) print (i % 3 ? \"e2e4 1-0\" : \"d2d4 1-0\")
                 print \"g2g4 1/2-1/2\" }" | partie book make --from uci -o b.bin
    prints "e4:65535 d4:32768 g4:1" advice b.bin
'

check 'a book is the same for any threads and any memory' '
    for i in $(seq 150); do cat "$classics"; done >many.pgn
    game 1-0 "1. h4" >>many.pgn
    partie book make -j1 --min-games 150 -o roomy.bin many.pgn
    partie book make -j3 --min-games 150 --memory 64K -o tight.bin many.pgn
    cmp roomy.bin tight.bin
    exits 1 partie book probe tight.bin h4
    exits 2 env TMPDIR=/nonexistent partie book make --memory 64K -o none.bin many.pgn
    test ! -e none.bin
'

check_with polyglot 'a book has the very entries that polyglot makes, and polyglot reads it' '
    polyglot make-book -pgn "$classics" -bin theirs.bin -min-game 1
    partie book make -o ours.bin "$classics"
    entries theirs.bin >expected
    test -s expected
    entries ours.bin | same expected
    polyglot dump-book -bin theirs.bin -color white -out theirs.txt
    polyglot dump-book -bin ours.bin -color white -out ours.txt
    test "$(wc -l <theirs.txt)" -gt 10
    test "$(wc -l <theirs.txt)" -eq "$(wc -l <ours.txt)"
    prints "$(advice ours.bin "e4 e5 f4")" advice theirs.bin "e4 e5 f4"
'

check 'in a merge the first book that knows a position wins' '
    game 1/2-1/2 "1. d4 Nf6" | partie book make -o first.bin
    partie book merge -o both.bin first.bin few.bin
    prints "d4:1" advice both.bin
    prints "Nf6:1" advice both.bin d4
    prints "e5:2 c5:1" advice both.bin e4
    partie book merge -o first.bin first.bin few.bin
    cmp first.bin both.bin
'

check 'a book can come through a pipe' '
    partie book make -o - few.pgn | partie book probe --to json - e4 --play e5 >actual
    holds actual "{\"san\":\"Nf3\",\"uci\":\"g1f3\",\"weight\":2,\"share\":100.0}"
'

check 'what is no book is refused, and no output is left' '
    head -c 1600 "$classics" >text.bin
    head -c 20 few.bin >cut.bin
    for book in text.bin cut.bin; do
        exits 2 partie book probe "$book" 2>errors
        contains errors "$book: not a Polyglot book"
        exits 2 partie book dump "$book" >actual
        holds actual
        exits 2 partie book merge -o never.bin few.bin "$book"
    done
    exits 2 partie book probe missing.bin
    exits 2 partie book probe .
    test ! -e never.bin
'

check 'a broken game is reported and left out, and the games are never replaced by their book' '
    { game 1-0 "1. d4 d5 2. Ke3" && game 1-0 "1. e4"; } >broken.pgn
    exits 3 partie book make -o b.bin broken.pgn 2>errors
    contains errors "broken.pgn:3:"
    prints "e4:2" advice b.bin
    cp few.pgn mine.pgn
    exits 2 partie book make -o mine.pgn mine.pgn
    cmp few.pgn mine.pgn
'

{
    game 1-0 '1. e4 e5 2. Nf3 Nc6'
    game 1-0 '1. d4 Nf6 2. c4 e6'
    game 0-1 '1. c4 Nf6 2. d4 g6'
    game 1-0 '1. h4'
    game '*' '1. b3'
    game '*' '1. e4 -- 2. d4'
} >openings.pgn

check 'a suite has each position once, the most played first, and no decided game' '
    partie book suite --max-plies 3 openings.pgn >actual
    holds actual "rnbqkb1r/pppppppp/5n2/8/2PP4/8/PP2PPPP/RNBQKBNR b KQkq -" \
        "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq -" \
        "rnbqkbnr/pppppppp/8/8/8/1P6/P1PPPPPP/RNBQKBNR b KQkq -"
    prints "d2d4 g8f6 c2c4" partie book suite --max-plies 3 --min-games 2 --to uci openings.pgn
    partie book suite --max-plies 3 --limit 1 --to pgn openings.pgn | grep "^1" >actual
    holds actual "1. d4 Nf6 2. c4 *"
    game 0-1 "f3 e5 g4 Qh4#" | partie book suite --max-plies 4 >actual
    holds actual
'

check 'a suite keeps the set-up of its games' '
    fen="4k3/P7/8/8/8/8/8/4K2R w K - 0 1"
    game 1-0 "O-O Kd7" "[FEN \"$fen\"]" >setup.pgn
    prints "fen $fen moves e1g1" partie book suite --max-plies 1 --to uci setup.pgn
'

check 'a seed shuffles a suite, always in the same way' '
    partie book suite "$classics" >plain
    partie book suite --seed 1 "$classics" >one
    partie book suite --seed 1 --memory 64K many.pgn | same one
    partie book suite --seed 2 "$classics" >two
    exits 1 cmp one two
    sort plain >expected
    sort one | same expected
'

check '--min-score counts the finished games, for the side that moved' '
    printf "[Event \"?\"]\n\n%s\n\n" "1. e4 e5 1-0" "1. e4 e5 0-1" "1. e4 *" "1. d4 d5 1/2-1/2" \
        "1. d4 d5 0-1" "1. c4 *" >scored.pgn
    partie book make --min-score 50% --weight games -o scored.bin scored.pgn
    partie book probe scored.bin --no-header | cut -f 1 >actual
    holds actual e4 c4
    prints "d5,d7d5,2,100.0" partie book probe scored.bin d4 --no-header --to csv
'

check 'tree gives back the lines of a book, also of a book for one side' '
    printf "[Event \"?\"]\n\n%s *\n\n" "1. d4 d5 2. Nf3 Nf6" "1. d4 d5 2. Nf3" "1. Nf3 d5 2. d4" >lines.pgn
    partie book make --weight games -o lines.bin lines.pgn
    partie book tree lines.bin | partie convert --strip tags --width 0 | grep . >actual
    holds actual "1. d4 {weight 2} (1. Nf3 {weight 1} 1... d5 {weight 1} 2. d4 {weight 1} {transposes}) 1... d5 {weight 2} 2. Nf3 {weight 2} 2... Nf6 {weight 1} *"
    partie book make --only white --weight games -o white.bin lines.pgn
    partie book tree white.bin | partie convert --strip tags,comments | grep . >actual
    holds actual "1. d4 (1. Nf3 d5 2. d4) 1... d5 2. Nf3 *"
    partie book make --only black -o black.bin lines.pgn
    partie book tree --max-plies 2 black.bin | partie convert --flatten --to uci | sort >actual
    holds actual "d2d4 d7d5" "g1f3 d7d5"
    exits 1 partie book tree lines.bin h4
'

check 'a book that is made from its own tree has the same moves' '
    partie book make --weight uniform -o whole.bin "$top/seeds/classics.pgn"
    partie book tree whole.bin | partie book make --weight uniform --side-lines -o again.bin
    cmp whole.bin again.bin
'

finish
