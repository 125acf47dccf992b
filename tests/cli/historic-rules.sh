#!/bin/sh
# The rules of partie-rules(7), FIDE's beside the historic ones, and the codes of partie-check(1).
. "$(dirname "$0")/lib.sh"

# judge RULES FEN MOVES: checks that game, and leaves the messages, bare, in the file "said".
# An empty FEN is the start.
judge() {
    { [ -z "$2" ] || printf '[FEN "%s"]\n\n' "$2"; } >game.pgn
    echo "$3" >>game.pgn
    partie check --rules "$1" game.pgn 2>&1 >/dev/null |
        sed -n 's/^[^ ]* \(error\|warning\): //p' >said
    partie check --skip-broken -q game.pgn | grep -q '^1 game,'
}

# sound FEN MOVES: neither set of rules finds an error.
sound() {
    for rules in fide historic; do
        judge "$rules" "$1" "$2" && holds said || return
    done
}

# illegal FEN MOVES REASON: both rules refuse a move for that reason.
illegal() {
    for rules in fide historic; do
        judge "$rules" "$1" "$2" && contains said "$3" && contains said '[illegal-move]' || return
    done
}

# states FIDE HISTORIC ARGUMENT...: what --status says under each.
states() {
    fide=$1 historic=$2
    shift 2
    prints "$fide" partie pos --status "$@" &&
        prints "$historic" partie pos --status --rules historic "$@"
}

# touched RULES SQUARE POSITION: the moves, on one line.
touched() {
    echo "$3" | partie pos --batch --rules "$1" --touch "$2"
}

castles='4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1'
exposed='6k1/6p1/8/7Q/8/8/rr6/7K w - - 0 1'
checks_twice='Qe8+ Kh7 Qh5+ Kg8 Qe8+ Kh7 Qh5+ Kg8'
series='Nf3 Nf6 Ng1 Ng8'

check 'a capturing piece takes the place of its victim' '
    prints "rnbqkbnr/ppp1pppp/8/3P4/8/8/PPPP1PPP/RNBQKBNR b KQkq -" \
        partie pos --rules historic --to epd e2—e4 d7—d5 e4:d5
'

check 'only the knight passes over other pieces' '
    sound "" "1. Nf3 *"
    illegal "" "1. Ra3 *" "the rook on a1 is blocked by the pawn on a2"
'

check 'castling is one move of king and rook, once a game' '
    prints "4k3/8/8/8/8/8/8/2KR3R b - -" partie pos --rules historic --to epd "$castles" --play 0-0-0
    illegal "$castles" "1. O-O Kd8 2. O-O-O *" "has moved"
'

check 'castling is barred once the king or that rook has moved' '
    illegal "$castles" "1. Ke2 Kd8 2. Ke1 Ke8 3. O-O *" "has moved"
    illegal "$castles" "1. Rh2 Kd8 2. Rh1 Ke8 3. O-O *" "has moved"
    sound "$castles" "1. Rh2 Kd8 2. Rh1 Ke8 3. O-O-O *"
'

check 'castling is barred by a check, an attacked way or a piece between' '
    illegal "k3r3/8/8/8/8/8/8/4K2R w K -" "1. O-O *" "in check"
    illegal "k4r2/8/8/8/8/8/8/4K2R w K -" "1. O-O *" "would cross f1"
    illegal "k5r1/8/8/8/8/8/8/4K2R w K -" "1. O-O *" "would land on g1"
    illegal "7k/8/8/8/8/8/8/RN2K3 w Q -" "1. O-O-O *" "in the way"
    sound "rr5k/8/8/8/8/8/8/R3K3 w Q -" "1. O-O-O *"
'

check 'a pawn is taken en passant, but only at once' '
    sound "" "1. e4 a6 2. e5 d5 3. exd6 *"
    illegal "" "1. e4 a6 2. e5 d5 3. a3 a5 4. exd6 *" "nothing to capture on d6"
'

check 'a pawn is promoted' '
    prints "Q7/7k/8/8/8/8/8/K7 b - -" \
        partie pos --rules historic --to epd "8/P6k/8/8/8/8/8/K7 w" --play a7—a8Q
'

check 'White begins, and the players move in turn' '
    illegal "" "1. e7—e5 *" "Black could play it"
    illegal "" "1. e2—e4 d2—d4 *" "White could play it"
'

check 'a check is met by flight, capture or a piece put between, and in no other way' '
    partie pos --rules historic --moves "4r2k/8/8/1B6/8/8/P7/4K3 w" >actual
    holds actual Be2 Bxe8 Kd1 Kd2 Kf1 Kf2
'

check 'the king never moves to an attacked square, and is never taken' '
    illegal "k4r2/8/8/8/8/8/8/4K3 w" "1. Kf2 *" "which the rook on f8 attacks"
    illegal "" "1. e4 f5 2. Qh5+ a6 3. Qxe8 1-0" "does not stop the check"
'

check 'a check need not be called' '
    sound "" "1. e4 f5 2. Qh5 g6 *"
'

check 'fool'\''s mate comes at move 2, and scholar'\''s mate at move 4' '
    states checkmate checkmate 1. f2—f3 e7—e5 2. g2—g4 Qd8—h4
    states checkmate checkmate 1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7
'

check 'mate wins, and ends the game with no penalty for a further move' '
    judge historic "" "1. f3 e5 2. g4 Qh4# 1/2-1/2"
    contains said "shows checkmate, which means 0-1"
    judge historic "" "1. f3 e5 2. g4 Qh4# 3. a3 0-1"
    holds said "3. a3 is illegal: the game has ended in checkmate [illegal-move]"
'

check 'stalemate draws' '
    states stalemate stalemate "7k/5Q2/8/8/8/8/8/K7 b"
    judge historic "7k/8/8/8/8/8/8/K4Q2 w" "1. Qf7 1-0"
    holds said "the result is 1-0, but the board shows stalemate, which means 1/2-1/2 [result-against-board]"
'

check 'a player may resign before mate' '
    sound "" "1. e4 e5 2. Qh5 Nc6 3. Qxe5+ Nxe5 0-1"
'

check 'a rook, bishop and knight, two bishops, three knights or a pawn can mate' '
    for pieces in 8/KR6 8/KBN5 8/KBB5 8/KNNN4 P7/K7; do
        states ongoing ongoing "4k3/8/8/8/8/8/$pieces w"
    done
'

check 'one bishop, one knight or bishops of one colour cannot' '
    for pieces in K7 KB6 KN6 KB1B4; do
        states insufficient insufficient "4k3/8/8/8/8/8/8/$pieces w"
    done
'

check 'two knights, or a minor piece each, are too few only by the historic rules' '
    states ongoing insufficient "4k3/8/8/8/8/8/8/KNN5 w"
    states ongoing insufficient "4kn2/8/8/8/8/8/8/KB6 w"
    states ongoing ongoing "4k3/4p3/8/8/8/8/8/KNN5 w"
    states checkmate checkmate "7k/5N2/5NK1/8/8/8/8/8 b"
'

check 'a win with two knights is doubted by the historic rules alone' '
    judge fide "4k3/8/8/8/8/8/3p4/KNN5 w" "1. Nxd2 1-0"
    holds said
    judge historic "4k3/8/8/8/8/8/3p4/KNN5 w" "1. Nxd2 1-0"
    holds said "the game is drawn because neither side can force mate after 1. Nxd2, but the result is 1-0 [historic-draw]"
    sound "4k3/8/8/8/8/8/3p4/KNN5 w" "1. Nxd2 Ke7 1/2-1/2"
    sound "4k3/8/8/8/8/8/3p4/KNN5 w" "1. Nxd2 *"
'

check 'a win with too few pieces for either rules gets one warning' '
    judge historic "4k3/8/8/8/8/8/3p4/KN6 w" "1. Nxd2 1-0"
    prints 1 grep -c "" said
'

check 'perpetual check draws by the historic rules, and may be claimed by FIDE'\''s' '
    states perpetual perpetual "$exposed" --play "$checks_twice"
    states ongoing ongoing "$exposed" --play "Qe8+ Kh7 Qh5+ Kg8"
    judge fide "$exposed" "$checks_twice 0-1"
    holds said
    judge historic "$exposed" "$checks_twice 0-1"
    holds said "the game is drawn by perpetual check after 4... Kg8, but the result is 0-1 [historic-draw]"
'

check 'a player may depart from the checks, until the series has been played four times' '
    sound "$exposed" "$checks_twice Qg5 Ra1+ 0-1"
    judge historic "$exposed" "$checks_twice $checks_twice Qg5 Ra1+ 0-1"
    holds said "the game is drawn by perpetual check after 8... Kg8, but play goes on, and the result is 0-1 [historic-draw]"
'

check 'a series of moves draws when it is played more than three times' '
    states repetition ongoing $series $series $series
    states repetition ongoing $series $series $series Nf3 Nf6 Ng1
    states repetition repetition $series $series $series $series
    sound "" "$series $series $series e4 1-0"
    judge historic "" "e4 e5 $series $series $series $series 1-0"
    holds said "the game is drawn by the same series of moves played four times after 9... Ng8, but the result is 1-0 [historic-draw]"
'

check 'the historic rules count series of any length, and not positions' '
    long="$series Nc3 Nc6 Nb1 Nb8"
    states repetition ongoing $long $long $long
    states repetition repetition $long $long $long $long
'

check 'the historic rules have no fifty-move rule' '
    states fifty-moves ongoing "7k/8/8/8/8/8/8/KR6 w - - 100 80"
    sound "7k/8/6K1/8/8/8/8/R7 w - - 180 99" "99. Ra8# 1-0"
'

check 'a touched piece must move, if it can' '
    for rules in fide historic; do
        prints "Nf3 Nh3" touched $rules g1 ""
        prints "" touched $rules a1 ""
        prints "g6" touched $rules g7 "e4 f5 Qh5"
    done
    partie pos --touch a1 >actual 2>note
    holds actual
    holds note "partie-pos: touching the rook on a1 does not restrict the next move"
'

check 'touching the rook allows castling only by the historic rules' '
    corner="k7/8/8/8/8/8/3PPP1P/4K2R w K -"
    prints "Rf1 Rg1" touched fide h1 "$corner"
    prints "O-O Rf1 Rg1" touched historic h1 "$corner"
    prints "Kd1 Kf1 O-O" touched fide e1 "$corner"
    prints "Kd1 Kf1 O-O" touched historic e1 "$corner"
'

check 'a touched enemy piece must be taken only by FIDE'\''s laws, also en passant' '
    prints "Nxd5 exd6" touched fide d5 "e4 a6 e5 a5 Nc3 d5"
    prints "" touched historic d5 "e4 a6 e5 a5 Nc3 d5"
'

check 'an impossible move is told with the king moves of its penalty' '
    judge historic "" "1. e4 e5 2. d4 d5 3. Qa8 *"
    holds said "3. Qa8 is illegal: the queen on d1 cannot reach a8; as the penalty White must move the king: Kd2 or Ke2 [illegal-move]"
    judge historic "" "1. e2—e4 e7—e5 2. d2—d4 Qd8—a1 *"
    contains said "as the penalty Black must move the king: Ke8–e7 ["
    judge fide "" "1. e4 e5 2. d4 d5 3. Qa8 *"
    lacks said penalty
'

check 'the penalty is told for a German record too, and may be castling' '
    judge historic "" "1. e4 e5 2. Sf3 Sc6 3. Lc4 Lc5 4. Da8 *"
    contains said "must move the king: Ke2, Kf1 or O-O ["
'

check 'there is no penalty if the king cannot move' '
    judge historic "" "1. Qa6 *"
    contains said "; there is no penalty, because the king cannot move ["
'

check 'a move in a variation was never played, and has no penalty' '
    judge historic "" "1. e4 e5 (1... d5 2. Qa8) 2. Nf3 *"
    contains said "2. Qa8 is illegal"
    lacks said king
    judge historic "" "1. e4 e5 (1... d5) 2. Qa8 *"
    contains said "must move the king: Ke2 ["
'

check 'pos gives the penalty too' '
    exits 2 partie pos --rules historic e4 --play "e5 Qa8" 2>said
    contains said "White must move the king: Ke2"
'

check 'the historic rules change no count, and their warning can be disabled' '
    echo "$series $series $series $series 1-0" >game.pgn
    prints "1 game, 16 plies, 0 errors, 1 warning" partie check --rules historic game.pgn
    exits 1 partie check --rules historic --strict game.pgn
    prints "1 game, 16 plies, 0 errors, 0 warnings" \
        partie check --rules historic --disable historic-draw game.pgn
'

check 'the manual of check has every code, under its severity, and no other' '
    partie check --list-codes | sed 1d | cut -f1,2 | sort >expected
    test -s expected
    awk -v OFS="$tab" "
        /^\.S[hs] / { severity = \$2 == \"Errors\" ? \"error\" : \$2 == \"Warnings\" ? \"warning\" : \"\" }
        severity && /^\.It Cm / { print \$3, severity }" "$top/man/partie-check.1" | sort | same expected
'

finish
