#!/bin/sh
# partie-pos.
. "$(dirname "$0")/lib.sh"

sicilian='rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2'
corner='7k/8/8/8/8/8/P7/K7 w - - 0 1'

check 'the board comes with its FEN and how the game stands' '
    partie pos f3 e5 g4 Qh4 >actual
    same actual <<EOF
8  r n b . k b n r
7  p p p p . p p p
6  . . . . . . . .
5  . . . . p . . .
4  . . . . . . P q
3  . . . . . P . .
2  P P P P P . . P
1  R N B Q K B N R
   a b c d e f g h

rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3
White to move: checkmate, 0-1
EOF
'

check '--flip turns the board round' '
    partie pos --flip "$corner" | sed -n "1p; 2p; 8p; 9p" >actual
    holds actual "1  . . . . . . . K" "2  . . . . . . . P" "8  k . . . . . . ." "   h g f e d c b a"
'

check 'in colour the board has figurines, and each line ends its colours' '
    partie pos --color always e4 >actual
    contains actual ♞
    prints 8 grep -c "$(printf "\033")\[0m\$" actual
'

check 'a position is a FEN, an EPD, a piece list, or moves in any notation' '
    for position in "$sicilian" "1.e4 c5" "e2–e4 c7–c5" "e2e4 c7c5"; do
        prints "$sicilian" partie pos --to fen "$position"
    done
    prints "${corner% 0 1}" partie pos --to epd "${corner% 0 1} bm a4;"
    prints "$corner" partie pos --to fen "White: Ka1, Pa2. Black: Kh8."
'

check 'operands are joined, so a FEN needs no quotes' '
    prints "$corner" partie pos --to fen $corner
'

check '--play goes on from the position' '
    prints "$sicilian" partie pos --to fen --play c5 e4
    prints "8/7k/8/8/P7/8/8/K7 w - - 1 2" partie pos --to fen --play "a4 Kh7" "$corner"
'

check 'a piece list is read back' '
    partie pos --to pieces --to-lang de "$sicilian" >list
    contains list Sb1
    prints "${sicilian% 0 2}" partie pos --to epd "$(cat list)"
'

check '--moves lists the legal moves by their squares, in any notation' '
    partie pos --moves "$corner" >actual
    holds actual Kb1 Kb2 a3 a4
    partie pos --moves --notation coordinate --ascii "$corner" >actual
    holds actual Ka1-b1 Ka1-b2 a2-a3 a2-a4
    partie pos --moves f3 e5 g4 Qh4 >actual
    holds actual
'

check '--status names each state of the game' '
    prints ongoing partie pos --status
    prints check partie pos --status e4 f5 Qh5
    prints checkmate partie pos --status f3 e5 g4 Qh4
    prints stalemate partie pos --status "7k/5Q2/8/8/8/8/8/K7 b"
    prints insufficient partie pos --status "7k/8/8/8/8/8/8/KB6 w"
    prints repetition partie pos --status Nf3 Nf6 Ng1 Ng8 --play "Nf3 Nf6 Ng1 Ng8"
    prints fifty-moves partie pos --status "7k/8/8/8/8/8/8/KR6 w - - 100 80"
'

check '--perft prints the count, and --divide its parts' '
    prints 1 partie pos --perft 0
    prints 197281 partie pos --perft 4
    partie pos --perft 2 --divide "$corner" >actual
    holds actual "a1b1 3" "a1b2 3" "a2a3 3" "a2a4 3" "" 12
'

check_with jq 'JSON has the position, its state and its moves' '
    partie pos --to json --touch g8 e4 >actual
    jq -r ".epd, .key, .variant, .turn, .check, .status, .result, (.moves | tojson)" actual >got
    holds got "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq -" 823c9b50fd114196 chess black \
        false ongoing "*" "[{\"san\":\"Nf6\",\"uci\":\"g8f6\"},{\"san\":\"Nh6\",\"uci\":\"g8h6\"}]"
    partie pos --to json --perft 2 --divide "$corner" >actual
    prints "[12,3,3,3,3]" jq -c "[.perft, .moves[].perft]" actual
'

check '--fields gives a row for the last ply, and in a batch one for each line' '
    partie pos --fields "san,turn,men=pieces" e4 d5 exd5 >actual
    holds actual "san${tab}turn${tab}men" "exd5${tab}black${tab}31"
    prints "{\"material\":\"KP v K\"}" partie pos --to json --fields material "$corner"
    printf "%s\n" e4 "e4 c5" | partie pos --batch --to csv --fields ply,uci >actual
    holds actual 1,e2e4 2,c7c5
'

check '--batch answers each line with one, and goes on after a bad one' '
    printf "%s\n" "$corner" Ke2 "f3 e5 g4 Qh4" >lines
    printf "e4 f5 Qh5\r" >>lines
    exits 3 partie pos --batch --moves <lines >actual 2>errors
    holds actual "Kb1 Kb2 a3 a4" \
        "{\"error\":\"1. Ke2 is illegal: White'\''s own pawn stands on e2\"}" "" g6
    contains errors "<stdin>:2: 1. Ke2 is illegal"
'

check '--batch answers before its input ends' '
    mkfifo questions answers
    timeout 60 partie pos --batch --perft 1 <questions >answers &
    exec 7>questions 8<answers
    echo >&7
    read -r first <&8
    echo "$corner" >&7
    read -r second <&8
    exec 7>&-
    wait $!
    [ "$first $second" = "20 4" ]
'

check 'a bad position is trouble, says why, and leaves the output as it was' '
    echo old >kept
    exits 2 partie pos -o kept "8/8/8/8/8/8/8/K7 w" 2>errors
    holds errors "partie-pos: the position cannot be set up: each side must have exactly one king"
    holds kept old
'

check 'options that contradict each other are refused' '
    for options in --divide "--moves --status" "--status --to svg" "--batch e4" \
        "--batch --to board" "--perft 21" "--touch i9" "--touch e4" "--touch e2 --perft 1" \
        "--to csv" "--fields ply --moves" "--fields ply --to svg" "--fields nonsense"; do
        exits 2 partie pos $options >actual
        holds actual
    done
'

check 'a failed write is trouble' '
    exits 2 partie pos >/dev/full
'

check_shared 'the published counts of chess and Chess960 hold at depth 3' '
    for variant in standard chess960; do
        cat "$shared/corpus/perft/$variant"*.epd | grep ";D3 " >lines
        sed "s/.*;D3 \([0-9]*\).*/\1/" lines >expected
        test -s expected
        partie pos --batch --variant $variant --perft 3 <lines | cmp expected -
    done
'

check 'what a short FEN leaves out is assumed, with a note' '
    prints "4k3/8/8/8/8/8/4Q3/4K2R b - - 0 1" partie pos --to fen 4k3/8/8/8/8/8/4Q3/4K2R 2>notes
    contains notes "assuming Black"
    contains notes "nobody may castle"
'

check 'an en passant square may be written in capitals' '
    prints "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1" partie pos --to fen 4k3/8/8/3pP3/8/8/8/4K3 w - D6
'

finish
