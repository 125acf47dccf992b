#!/bin/sh
# partie chaturaji: its commands, its records and its messages. tests/unit/chaturaji.c has the rules.
. "$(dirname "$0")/lib.sh"

cp "$top/seeds/made-up.chaturaji" game

# scores [ARGUMENT...]: the rows of check, without the file's name.
scores() {
    partie chaturaji check --to csv --no-header "$@" | cut -d , -f 2-
}

moves() {
    partie chaturaji moves --no-header --ascii "$@" | cut -f 1 | xargs
}

# refuses RECORD MESSAGE: check finds an error in RECORD, and says MESSAGE.
refuses() {
    printf '%s\n' "$1" >bad
    exits 1 partie chaturaji check bad 2>errors
    contains errors "$2"
}

check 'the made-up game has the scores that its captures add up to' '
    prints 1,36,1,9,8,15,one-king,Black scores game
    gzip <game | prints 1,36,1,9,8,15,one-king,Black scores
'

check 'the board shows the armies at the start' '
    partie chaturaji board >actual
    same actual <<END
8 yB yP  .  . bK bE bH bB
7 yH yP  .  . bP bP bP bP
6 yE yP  .  .  .  .  .  .
5 yK yP  .  .  .  .  .  .
4  .  .  .  .  .  . rP rK
3  .  .  .  .  .  . rP rE
2 gP gP gP gP  .  . rP rH
1 gB gH gE gK  .  . rP rB
   a  b  c  d  e  f  g  h
Red 0, Green 0, Yellow 0, Black 0. Red to play in round 1.
END
'

check 'each throw moves its own pieces' '
    prints "g1-f1 g2-f2 g3-f3 g4-f4 h4-g5 h4-h5" moves --throw 5
    prints "g1-f1 g2-f2 g3-f3 g4-f4 h4-g5 h4-h5" moves --throw 1 --dice 2
    prints "h2-f1 h2-f3" moves --throw 3
    prints h1-f3 moves --throw 2
    prints h3-h2 moves --throw 4 --dice 2 --play "(3) h2-f1"
    prints h3-h2 moves --throw 6 --dice 2 --play "(3) h2-f1"
    exits 1 partie chaturaji moves --throw 4
    exits 2 partie chaturaji moves --throw 6
    partie chaturaji moves --ply 15 --throw 2 game >actual
    contains actual "f6–d4${tab}boat${tab}6"
'

# Red has 9 first moves, and none of them changes the 9 of Green.
check 'perft counts the first moves' '
    prints 9 partie chaturaji perft 1
    prints 81 partie chaturaji perft 2
    prints 0 partie chaturaji perft 1 game
    exits 2 partie chaturaji perft 13
'

check 'an illegal throw or move gets its place and its reason' '
    refuses "1. (5) g2–f2 (3) a1–c3" "bad:1:14: error: Green"
    contains errors "(3) a1–c3 in round 1 is illegal: a 3 moves the horse, not the boat"
    refuses "(6) -" "the long die shows only 2, 3, 4 or 5"
    refuses "[Dice \"2\"] (7) -" "a cubic die shows only 1 to 6"
    refuses "[Dice \"0\"] (5) g2-f2" "played without dice"
    refuses "g2-f2" "the throw is missing"
    refuses "(2) -" "must move, and the boat on h1 can go to f3"
    refuses "[Dice \"0\"] -" "must move"
    refuses "(5) e4-d4" "there is no piece on e4"
    refuses "(5) a2-a3" "the pawn on a2 is Green"
    refuses "(5) Kg2-f2" "is the pawn, not the king"
    refuses "(5) g2-g2" "must leave its square"
    refuses "(5) g2-e2" "pawns move one square towards file a"
    refuses "(5) g2xf3" "pawns move one square towards file a"
    refuses "(5) h4-h6" "a king moves one square"
    refuses "(5) h4-g4" "own pawn is on g4"
    refuses "(4) h3-h6" "the king on h4 is in the way"
    refuses "(4) h3-f5" "along a file or a rank"
    refuses "(3) h2-f2" "like a knight"
    refuses "(2) h1-e4" "exactly two squares"
    refuses "$(sed "\$d" game) (5) f2-e2" "the game is over"
'

check 'a record that is malformed or contradicts itself is refused' '
    refuses "1. (5) g2-f2 2. (3) b1-c3" "round 2 cannot start here: it is Green"
    refuses "(5) g2-f2 0-0-3-0" "the result gives Yellow 3, but the moves give 0"
    refuses "$(sed 6s/15/14/ game)" "bad:6:10: error: the result gives Black 14"
    refuses "[Result \"1-0\"]" "four scores"
    refuses "(5) g2-f22" "expected a move"
    refuses "(5)" "the record ends"
    refuses "(5) g2-f2 {" "no closing }"
    refuses "[Dice \"3\"]" "must be 0, 1 or 2"
    refuses "[Red name]" "expected a tag"
    refuses "[Variant \"atomic\"]" "not chaturaji"
    refuses "[FEN \"8/8\"]" "cannot start from a FEN"
    refuses "$(cat "$top/seeds/classics.pgn")" "partie check reads chess"
    exits 2 partie chaturaji check
    exits 2 partie chaturaji check absent game
'

check 'the games after a broken one are read, and equal scores share the win' '
    { sed s/e7–e6/e7–e5/ game && printf "[Dice \"0\"]\ng2f2 *\n" && cat game; } >three
    exits 1 partie chaturaji check --to csv --no-header three >actual
    holds actual "three,2,1,0,0,0,0,stopped,Red and Green and Yellow and Black" \
        three,3,36,1,9,8,15,one-king,Black
    prints "a1-c3 b1-a3 b1-c3 d1-e1 d1-e2 a2-a3 b2-b3 c2-c3 d2-d3" moves --game 2 three
    exits 2 partie chaturaji board three
    exits 2 partie chaturaji board --game 4 three
    exits 2 partie chaturaji board --game 2 --ply 2 three
'

check 'a record reads the same however it was typed or saved' '
    sed "s/–/-/g; s/x/:/" game >ascii
    sed "s/–/ — /g; s/(3) /(3)N/g; s/^[0-9]\. //" game >spaced
    { echo "Our game" && tr a-z A-Z <game; } >titled
    tr "\n" "\r" <game >mac
    iconv -f UTF-8 -t UTF-16 game >wide
    for file in ascii spaced titled mac wide; do
        prints 1,36,1,9,8,15,one-king,Black scores $file
    done
'

check 'a random game is legal, and depends on the seed alone' '
    for dice in 0 1 2; do
        partie chaturaji random --dice $dice --seed 1 >first
        partie chaturaji random --dice $dice --seed 1 | cmp - first
        partie chaturaji random --dice $dice --seed 2 --ascii >second
        test "$(scores first)" != "$(scores second)"
        cat first second | partie chaturaji check --no-header >actual
        test "$(wc -l <actual)" -eq 2
    done
    partie chaturaji random --rounds 3 --dice 2 | scores | cut -d , -f 2,7 >actual
    holds actual 24,stopped
'

check_with python3 'the picture is XML, with each piece and the last move in place' '
    partie chaturaji board --to svg --ply 1 -o board.svg game
    python3 -c "import xml.dom.minidom as m; m.parse(\"board.svg\")"
    test "$(grep -c "class=\"army " board.svg)" -eq 32
    contains board.svg "\"#boat\" class=\"army Red\" x=\"700\" y=\"700\""
    contains board.svg "class=\"last\" width=\"100\" height=\"100\" x=\"500\" y=\"600\""
'

finish
