#!/bin/sh
# Lichess's seven variants through every tool. unit/variant_games.c has the searches.
. "$(dirname "$0")/lib.sh"

variants='crazyhouse atomic antichess threecheck kingofthehill horde racingkings'

# after VARIANT POSITION FEN: the moves in POSITION lead to FEN.
after() {
    prints "$3" partie pos --variant "$1" --to fen "$2"
}

# ends VARIANT POSITION STATUS RESULT
ends() {
    partie pos --variant "$1" --to json "$2" >answer
    contains answer "\"status\":\"$3\",\"result\":\"$4\""
}

# refuses VARIANT POSITION REASON
refuses() {
    exits 2 partie pos --variant "$1" "$2" 2>errors
    contains errors "$3"
}

cat >games.pgn <<'EOF'
[Variant "Crazyhouse"]

1. e4 d5 2. exd5 Qxd5 3. Nc3 Qa5 4. P@d5 (4. d4 P@e4) 4... P@d4 *

[Variant "Atomic"]

1. Nf3 a6 2. Ne5 a5 3. Nxf7# 1-0

[Variant "Antichess"]
[FEN "8/P7/8/8/8/8/8/7r w - - 0 1"]

1. a8=K Rh2 *

[Variant "Three-check"]

1. e4 e5 2. Bc4 Nc6 3. Bxf7+ Kxf7 4. Qh5+ g6 5. Qxg6# 1-0

[Variant "King of the Hill"]

1. e3 a6 2. Ke2 a5 3. Kd3 a4 4. Ke4# 1-0

[Variant "Horde"]
[FEN "4k3/8/8/8/8/1p6/8/P7 w - - 0 1"]

1. a3 Kd7 2. a4 b2 *

[Variant "Racing Kings"]
[FEN "8/k6K/8/8/8/8/8/8 w - - 0 1"]

1. Kh8 Ka8 1/2-1/2

1. e4 d5 2. exd5 Qxd5 *
EOF

check 'the Variant tag is read as the sites and python-chess spell it' '
    for pair in zh:crazyhouse "Atomic chess:atomic" 3-check:threecheck kingOfTheHill:kingofthehill \
        KOTH:kingofthehill "Racing Kings:racingkings" wild/5:chess wild/fr:chess960; do
        echo "[Variant \"${pair%:*}\"] *" >one.pgn
        prints "${pair#*:}" partie convert --to tsv --no-header --fields variant one.pgn
    done
'

check 'relatives of these variants are reported, and not played' '
    for name in suicide giveaway losers bughouse wild/0 wild/1; do
        printf "[Variant \"$name\"]\n\n1. e3 *\n" >one.pgn
        exits 1 partie check one.pgn 2>errors
        contains errors unknown-variant
    done
'

check 'crazyhouse: pockets, promoted pieces and drops' '
    after crazyhouse "r3k3/1P6/1n6/8/8/8/8/4K3[] w - - 0 1 moves bxa8=Q+" \
        "Q~3k3/8/1n6/8/8/8/8/4K3[R] b - - 0 1"
    after crazyhouse "Q~3k3/8/1n6/8/8/8/8/4K3/R b - - 0 1 moves Nxa8 R@h1 @e2" \
        "n3k3/8/8/8/8/8/4p3/4K2R[] w - - 2 3"
    ends crazyhouse "6rk/6pp/8/8/8/8/8/K7[N] w - - 0 1 moves N@f7" checkmate 1-0
    ends crazyhouse "R6k/6pp/8/8/8/8/8/K7[n] b - - 0 1" check "*"
    ends crazyhouse "R6k/6pp/8/8/8/8/8/K7[p] b - - 0 1" checkmate 1-0
    ends crazyhouse "7k/8/8/8/8/8/8/K7[] w - - 120 90" ongoing "*"
    refuses crazyhouse N@f3 "White has no knight in the pocket"
    refuses crazyhouse "7k/8/8/8/8/8/8/K7[P] w - - 0 1 moves @e8" "first or the last rank"
    refuses crazyhouse "7k/8/8/8/8/8/8/K6r[N] w - - 0 1 moves N@e4" "does not stop the check"
    refuses chess N@f3 "chess has no drops"
'

check 'crazyhouse: a position can be repeated through captures' '
    cycle="P@g7+ Kxg7 Kb1 P@a2+ Kxa2 Kg8 Ka1 Kh8"
    ends crazyhouse "7k/8/8/8/8/8/8/K7[P] w - - 0 1 moves $cycle $cycle" repetition "*"
'

check 'atomic: explosions, touching kings and castling rights' '
    after atomic "4k3/8/2nb4/2ppP3/8/8/8/4K3 w - - 0 1 moves exd6" "4k3/8/8/2pp4/8/8/8/4K3 b - - 0 1"
    after atomic "4k3/2n5/8/3pP3/2b5/8/8/4K3 w - d6 0 2 moves exd6" "4k3/8/8/8/2b5/8/8/4K3 b - - 0 2"
    after atomic "r3k1nr/8/8/8/8/8/8/4K1R1 w kq - 0 1 moves Rxg8" "r3k3/8/8/8/8/8/8/4K3 b q - 0 1"
    ends atomic "3nk3/8/8/8/8/8/8/3RK2r w - - 0 1 moves Rxd8" explosion 1-0
    ends atomic "8/8/8/8/8/8/3k4/r3K3 w - - 0 1" insufficient 1/2-1/2
    ends atomic "8/8/8/8/8/8/3k4/q3K3 w - - 0 1" ongoing "*"
    refuses atomic "7k/8/8/8/8/8/p7/K7 w - - 0 1 moves Kxa2" "a king cannot capture"
    refuses atomic "6k1/8/8/8/8/8/p6R/K7 w - - 0 1 moves Rxa2" "own king"
'

check 'antichess: captures are compulsory, and losing everything wins' '
    refuses antichess "e3 b5 Nf3" "a capture is possible, and compulsory"
    prints "exd6#" partie pos --variant antichess --moves "8/8/8/3pP3/8/8/8/8 w - d6 0 2"
    after antichess "8/P7/8/8/8/8/8/K6r w - - 0 1 moves a7a8k Rxa1" "K7/8/8/8/8/8/8/r7 w - - 0 2"
    ends antichess "8/8/8/8/8/8/8/K6r b - - 0 1 moves Rxa1" no-pieces 1-0
    ends antichess "8/8/8/8/8/p7/P7/8 b - - 0 1" stalemate 0-1
    ends antichess "8/8/8/8/8/8/8/B6b w - - 0 1" insufficient 1/2-1/2
'

check 'three-check: both spellings of the counts, and a double check counts once' '
    after threecheck "4k3/8/8/8/8/8/4N3/K3R3 w - - 0 1 +1+2" "4k3/8/8/8/8/8/4N3/K3R3 w - - 2+1 0 1"
    after threecheck "4k3/8/8/8/4N3/8/8/K3R3 w - - 3+3 0 1 moves Nf6" \
        "4k3/8/5N2/8/8/8/8/K3R3 b - - 2+3 1 1"
    ends threecheck "4k3/8/8/8/4N3/8/8/K7 w - - 1+3 0 1 moves Nf6" third-check 1-0
    ends threecheck "4k3/8/8/8/4N3/8/8/K7 w - - 1+3 0 1" ongoing "*"
    refuses threecheck "4k3/8/8/8/4N3/8/8/K7 w - - 1+3 0 1 moves Nf6 Ke7" "ended with a third check"
'

check 'king of the hill: the king must get there legally' '
    ends kingofthehill "8/8/8/2k5/8/8/8/K7 b - - 0 1 moves Kd4" hill 0-1
    ends kingofthehill "8/8/8/2k5/8/8/8/K7 b - - 0 1" ongoing "*"
    refuses kingofthehill "8/8/8/2k5/8/8/8/K2R4 b - - 0 1 moves Kd4" "the rook on d1 attacks"
'

check 'horde: a double step from the first rank allows no en passant' '
    after horde "4k3/8/8/8/8/1p6/8/P7 w - - 0 1 moves a3" "4k3/8/8/8/8/Pp6/8/8 b - - 0 1"
    ends horde "8/8/8/8/8/8/1k6/P7 b - - 0 1 moves Kxa1" no-pieces 0-1
    ends horde "7k/8/8/8/8/p7/P7/8 w - - 0 1" stalemate 1/2-1/2
    refuses horde "4k3/8/8/8/8/8/8/4K3 w - - 0 1" "too many or too few kings"
'

check 'racing kings: no checks, and Black may answer the arrival' '
    refuses racingkings Nc3 "no move may give check"
    ends racingkings "8/k6K/8/8/8/8/8/8 w - - 0 1 moves Kh8" ongoing "*"
    ends racingkings "8/k6K/8/8/8/8/8/8 w - - 0 1 moves Kh8 Ka8" eighth-rank 1/2-1/2
    ends racingkings "8/k6K/8/8/8/8/8/8 w - - 0 1 moves Kh8 Ka6" eighth-rank 1-0
    ends racingkings "8/7K/k7/8/8/8/8/8 w - - 0 1 moves Kh8" eighth-rank 1-0
'

check 'a FEN with pockets or check counts names its variant, and a bad one is refused' '
    prints crazyhouse partie pos --fields variant --no-header "7k/8/8/8/8/8/8/K7[] w - - 0 1"
    prints threecheck partie pos --fields variant --no-header "7k/8/8/8/8/8/8/K7 w - - 3+3 0 1"
    refuses atomic "7k/8/8/8/8/8/8/K7[] w - - 0 1" "atomic has no pockets"
    refuses crazyhouse "7k/8/8/8/8/8/8/K7[K] w - - 0 1" "only the letters QRBNP"
    refuses crazyhouse "7k/8/8/8/8/8/8/K7[$(printf "%063d" 0 | tr 0 P)] w" "more than 64 pieces"
    refuses threecheck "7k/8/8/8/8/8/8/K7 w - - 4+3 0 1" "from 0 to 3"
'

check 'a win by the rule of a variant is written with #, and gives the ending' '
    partie check --strict games.pgn
    partie convert --to tsv --no-header --fields ending,moves games.pgn | sed "s/$tab.* / /" >actual
    holds actual "unfinished P@d4" "explosion Nxf7#" "unfinished Rh2" "third-check Qxg6#" \
        "hill Ke4#" "unfinished b2" "eighth-rank Ka8" "unfinished Qxd5"
    sed "s/Ke4# 1-0/Ke4# 0-1/" games.pgn | partie check 2>errors
    contains errors "the board shows a king in the centre, which means 1-0"
'

check 'fields describe drops, pockets and checks' '
    partie grep -e "drop == \"P\"" --to tsv --no-header --fields san,piece,from,to,pockets \
        games.pgn >actual
    contains actual "P@d5${tab}P$tab${tab}d5${tab}p"
    prints 1 partie grep --count -e "checks_given == 3" games.pgn
'

check 'pockets are part of a position, and material may return' '
    partie index games.db games.pgn
    board=rnb1kbnr/ppp1pppp/8/3q4/8/8/PPPP1PPP/RNBQKBNR
    for search in "grep games.pgn" "query games.db"; do
        prints 1 partie $search --count --position "${board}[Pp] w KQkq -"
        prints 1 partie $search --count --position "$board w KQkq -"
        exits 1 partie $search --count --position "${board}[PP] w KQkq -"
        prints 1 partie $search --count --material "QR2B2N2P8 v QR2B2N2P7" --ply 7..
    done
'

check 'a database gives back the games, with the drops in their variations' '
    partie convert games.pgn >expected
    partie convert games.db | cmp expected -
'

check 'every notation can be read back' '
    partie convert --to uci games.pgn >expected
    for notation in coordinate uci figurine iccf descriptive; do
        partie convert --notation $notation games.pgn | partie convert --to uci | cmp expected -
    done
'

check 'books and ECO codes leave the variants out, and say so' '
    partie book make --min-games 1 -o all.bin games.pgn 2>errors
    contains errors "a Polyglot book cannot hold crazyhouse"
    partie grep -e "variant == \"chess\"" games.pgn | partie book make --min-games 1 -o chess.bin
    cmp chess.bin all.bin
    partie tag --add eco games.pgn 2>errors | grep -c "^.ECO" >actual
    holds actual 1
    contains errors "atomic has no ECO codes"
'

check 'repair restores a misread drop' '
    printf "[Variant \"Crazyhouse\"]\n\n1. e4 d5 2. exd5 Qxd5 3. P@eS Qxe5+ 4. Be2 *\n" |
        partie repair 2>errors | partie convert --to uci >actual
    holds actual "e2e4 d7d5 e4d5 d8d5 P@e5 d5e5 f1e2"
'

check 'diagrams show the pockets' '
    partie pos "7k/8/8/8/8/8/8/K7[QPPn] w" >actual
    contains actual "pocket: QPP"
    partie pos --to svg "7k/8/8/8/8/8/8/K7[QPPn] w" >actual
    contains actual "href=\"#pawn\" class=\"white\" x=\"140\" y=\"800\""
    contains actual "href=\"#knight\" class=\"black\" x=\"0\" y=\"-100\""
'

check_shared 'the counts of moves are those of python-chess and chessops' '
    for variant in $variants; do
        for depth in 1 2; do
            grep ";D$depth" "$shared/corpus/variants/$variant.epd" >positions
            sed "s/.*;D$depth \([0-9]*\).*/\1/" positions >expected
            partie pos --variant $variant --batch --perft $depth <positions | cmp expected -
        done
    done
'

check_shared 'real games come back through coordinate notation, UCI, JSON and a database' '
    for variant in $variants; do
        games=$shared/corpus/variants/$variant.pgn
        partie convert --to uci "$games" >expected
        partie convert --to coordinate "$games" | partie convert --to uci | cmp expected -
        partie convert --variant $variant expected | partie convert --to uci | cmp expected -
        partie convert --to json "$games" >json
        partie convert --to uci json | cmp expected -
        partie convert --to json json | cmp json -
        partie index --keep-duplicates $variant.db "$games"
        partie convert --to uci $variant.db | cmp expected -
    done
'

finish
