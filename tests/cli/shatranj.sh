#!/bin/sh
# Shatranj through every tool. Its ends of the game are in unit/endings.c.
. "$(dirname "$0")/lib.sh"

start='rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR w - - 0 1'

# The third game is chess, with the pieces of the first on the same squares after one move each.
cat >games.pgn <<EOF
[White "Suli"]
[Black "Lajlaj"]
[Result "1-0"]
[Variant "shatranj"]

1. e3 e6 2. Bd3 Bd6 3. f3 f6 4. Qf2 Qf7 1-0

[White "Adli"]
[Black "Razi"]
[Result "1-0"]
[Variant "Shatranj"]
[FEN "7k/1P6/8/8/8/8/8/KRn5 w - - 0 1"]

1. b8=Q Kg7 2. Rxc1 1-0

[White "Modern"]
[Black "Player"]
[Result "0-1"]
[FEN "$start"]

1. e3 e6 2. Bc4 0-1
EOF

check 'the kings start on the d-file, and the pieces move as in shatranj' '
    prints "$start" partie pos --variant shatranj --to fen
    partie pos --variant shatranj --moves "6nk/8/8/8/8/8/1PP5/KQB5 w" >actual
    holds actual Ka2 Qa2 b3 Ba3 Be3 c3
'

check 'a double step, castling and a queen'\''s long move are illegal' '
    for moves in e4 "Nh3 a6 Bd3 a5 O-O" "f3 a6 Qh4"; do
        exits 2 partie pos --variant shatranj "$moves" 2>errors
        contains errors "is illegal"
    done
'

check_shared 'counting stops at a bare king, as in the published counts' '
    for depth in 1 2 3 4 5; do
        sed "s/.*;D$depth \([0-9]*\).*/\1/" "$shared/corpus/perft/shatranj-bare-king.epd" >expected
        partie pos --variant shatranj --batch --perft $depth \
            <"$shared/corpus/perft/shatranj-bare-king.epd" | cmp expected -
    done
'

check 'check holds a result against its own ends, under either rules' '
    for rules in fide historic; do
        prints "3 games, 14 plies, 0 errors, 0 warnings" partie check --rules $rules games.pgn
        printf "[FEN \"7k/5K1p/8/7P/8/8/8/8 w\"]\n\n1. h6 1/2-1/2\n" |
            partie check --variant shatranj --rules $rules 2>errors
        contains errors "shows stalemate, which means 1-0"
        printf "[FEN \"7k/8/8/8/8/8/8/KRn5 w\"]\n\n1. Rxc1 1/2-1/2\n" |
            partie check --variant shatranj --rules $rules 2>errors
        contains errors "shows a bare king, which means 1-0"
    done
'

check 'a bare king has no move, but a record that plays on is read' '
    partie pos --variant shatranj --moves "7k/8/8/8/8/8/P7/KRn5 w" --play Rxc1 >actual
    holds actual
    prints bare-king partie pos --variant shatranj --status "7k/8/8/8/8/8/P7/KRn5 w" --play "Rxc1 Kg7"
'

check 'convert keeps the games in every notation' '
    partie convert games.pgn >expected
    for notation in coordinate uci figurine iccf descriptive; do
        partie convert --notation $notation games.pgn | partie convert | same expected
    done
'

check 'grep selects by variant and ending, and by a position of shatranj alone' '
    prints 2 partie grep -c -e "variant == \"shatranj\"" games.pgn
    prints Adli partie grep -e "ending == \"bare-king\"" --to tsv --no-header --fields White games.pgn
    partie grep --position "$start" --to tsv --no-header --fields White games.pgn >actual
    holds actual Modern
'

check 'no opening of chess is named in it' '
    printf "[Variant \"shatranj\"]\n[FEN \"%s\"]\n\n1. Nf3 *\n" \
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w" | partie tag --add eco >actual
    lacks actual ECO
'

check 'stats counts it apart' '
    partie stats --by variant --no-header games.pgn | cut -f1-3 | sort >actual
    holds actual "chess${tab}1${tab}0" "shatranj${tab}2${tab}2"
'

check 'uniq does not take it for chess, and sort and split keep it' '
    printf "[FEN \"$start\"]\n%b\n1. e3 *\n\n" "" "[Variant \"shatranj\"]\n" >twins.pgn
    partie uniq twins.pgn | cmp twins.pgn -
    partie split --by variant --prefix part- games.pgn
    partie sort -k White part-shatranj* | partie convert --to tsv --no-header --fields White >actual
    holds actual Adli Suli
'

check 'a database keeps it, and never matches its positions with those of chess' '
    partie index games.db games.pgn
    partie convert games.pgn >expected
    partie convert games.db | same expected
    partie query games.db --variant shatranj --no-header "e3 e6" | cut -f1-3 >actual
    holds actual "Bd3${tab}f1d3${tab}1"
    partie query games.db --no-header "$start" --play "e3 e6" | cut -f1-3 >actual
    holds actual "Bc4${tab}f1c4${tab}1"
    partie index --verify games.db
'

check 'repair mends a game by its rules' '
    echo "1. f2-f3 f7-f6 2. Bf1-d3 Bf8-d6 3. Qe1-f2 Qe8-t7 4. Qf2-g3" >scan
    partie repair --variant shatranj scan | partie convert --to uci >actual
    holds actual "f2f3 f7f6 f1d3 f8d6 e1f2 e8f7 f2g3"
'

finish
