#!/bin/sh
# Languages and notations in PGN, and piece lists.
. "$(dirname "$0")/lib.sh"

# tagged MOVETEXT [OPTION...]: converts a game of PGN to UCI.
tagged() {
    printf '[Event "?"]\n\n%s *\n' "$1" >game.pgn
    shift
    partie convert --to uci "$@" game.pgn
}

# spelled OPTION...: the moves of a game with a capture, a promotion, castling and check.
spelled() {
    echo '1. e4 d5 2. exd5 c6 3. dxc6 Nf6 4. cxb7 e6 5. bxa8=Q Bc5 6. Bb5+ Nbd7 7. Qdf3 O-O *' |
        partie convert --strip tags --width 0 "$@" | grep '^1\. '
}

spanish='e2e4 e7e5 g1f3 b8c6 f1b5 a7a6'

check 'the language is found game by game' '
    printf "[Round \"%s\"]\n\n1. e4 e5 2. %s *\n\n" 1 "Sf3 Sc6 3. Lb5 a6" 2 "Nf3 Nc6 3. Bb5 a6" \
        3 "Cf3 Cc6 3. Nb5 a6" 4 "Rf3 Rc6 3. Ob5 a6" 5 "Кf3 Kс6 3. Cb5 а6" >games.pgn &&
    partie convert --to uci games.pgn >actual &&
    holds actual "$spanish" "$spanish" "$spanish" "$spanish" "$spanish"
'

check 'one foreign letter is a typing error, even where a language fits it' '
    for moves in "2. Sf3" "2. Rf3 d6" "2. Kf3 Kc6" "2. Bc4 Bc5 3. Dh5" "2. Sf3 Nc6 3. Bb5"; do
        exits 3 tagged "1. e4 e5 $moves" 2>errors
        lacks errors language
        echo "1. e4 e5 $moves" | exits 3 partie convert
    done
    exits 3 tagged "1. e4 e5 2. Sf3" 2>errors &&
    contains errors "\"Sf3\" is not a move; expected White'\''s move 2; --lang de would read the moves"
'

check 'a language is suggested only if it reads all the moves, in print too' '
    exits 3 tagged "1. f3 e5 2. g4 Dh4#" 2>errors && contains errors "--lang de would" &&
    exits 3 tagged "1. e4 e5 2. Sf3 Nc6" 2>errors && lacks errors --lang &&
    exits 3 tagged "1. e4 e5 2. Nf3" --lang de 2>errors && lacks errors --lang &&
    printf "A - B\n1. f3 e5\n2. g4 Dh4 matt.\n" | exits 3 partie convert 2>errors &&
    contains errors "--lang de would"
'

check 'the letters of variations show the language too' '
    for moves in "1. e4 (1. Nf3 Nf6 2. Nc3) 1... e5 *" "1. e4 e5 2. Nf3 (2. Bc4 Nf6) *"; do
        for notation in san coordinate; do
            printf "[Event \"?\"]\n\n%s\n" "$moves" |
                partie convert --notation $notation --to-lang de >german.pgn
            partie convert german.pgn >actual
            contains actual "$moves"
            partie convert --to uci german.pgn
        done
    done
    exits 3 partie convert 2>errors <<END &&
[Event "?"] 1. e4 e5 2. d3 (2. Se2 Se7) *
END
    contains errors "choose with --lang de or --lang cs"
'

check 'one foreign letter is enough with its square of origin, or with --lang' '
    prints "e2e4 e7e5 g1f3" tagged "1. e2-e4 e7-e5 2. Sg1-f3" &&
    prints "e2e4 e7e5 g1f3" tagged "1. e4 e5 2. Sf3" --lang German
'

check 'English wins whenever it is legal' '
    prints "e2e4 e7e5 d1e2 d8e7" tagged "1. e4 e5 2. Qe2 Qe7" &&
    prints "e2e4 e7e5 g1e2 g8e7" tagged "1. e4 e5 2. Ne2 Ne7" &&
    prints "e2e4 e7e5 f1e2 f8e7" tagged "1. e4 e5 2. Ne2 Ne7" --lang ro
'

check 'two languages that make two games ask for --lang' '
    exits 3 tagged "1. e4 e5 2. Se2 Se7" 2>errors &&
    contains errors "choose with --lang de or --lang cs [ambiguous-language]" &&
    prints "e2e4 e7e5 f1e2 f8e7" tagged "1. e4 e5 2. Se2 Se7" --lang cs
'

check 'a fault in a foreign game is told in its language' '
    exits 3 tagged "1. e4 e5 2. Sf3 Sc6 3. Lc4 Lc5 4. Dd4" 2>errors &&
    contains errors "4. Dd4 is illegal: the queen on d1 is blocked by the pawn on d2"
'

check 'an unknown language is refused with the list of codes' '
    exits 2 partie convert --lang xx 2>errors && contains errors "en de cs"
'

check 'moves are spelled in each notation' '
    prints "1. e4 d5 2. exd5 c6 3. dxc6 Cf6 4. cxb7 e6 5. bxa8=D Fc5 6. Fb5+ Cbd7 7. Ddf3 O-O *" \
        spelled --to-lang fr &&
    prints "1. e4 d5 2. exd5 c6 3. dxc6 ♘f6 4. cxb7 e6 5. bxa8=♕ ♗c5 6. ♗b5+ ♘bd7 7. ♕df3 O-O *" \
        spelled --notation figurine &&
    prints "1. 5254 4745 2. 5445 3736 3. 4536 7866 4. 3627 5756 5. 27181 6835 6. 6125 2847 7. 4163 5878 *" \
        spelled --notation iccf &&
    prints "1. P-K4 P-Q4 2. PxP P-QB3 3. PxP N-B3 4. PxP P-K3 5. PxR=Q B-B4 6. B-N5+ N/1-Q2 7. Q/1-B3 O-O *" \
        spelled --notation descriptive &&
    spelled --to coordinate --to-lang de >actual && contains actual "b7:a8D Lf8–c5 6. Lf1–b5†"
'

check 'in descriptive PGN a later move decides an earlier one' '
    prints "e2e4 e7e5 f2f4 e5f4" tagged "1. P-K4 P-K4 2. P-B4 {which?} PxP" &&
    exits 3 tagged "1. P-K4 P-K4 2. P-B4 P-Q3" 2>errors &&
    contains errors "2. P-B4 is ambiguous: it could be c4 or f4"
'

check 'a piece list is a position' '
    prints "4k3/8/8/8/8/8/PP6/3Q2K1 w - - 0 1" \
        partie pos --to fen "Weiß: Kg1, Dd1, Ba2, b2. Schwarz: Ke8." &&
    prints "r3k3/8/8/8/8/8/PP6/R3K2R b KQq - 0 1" \
        partie pos --to fen "White: Ke1, Ra1, h1, a2, b2; Black: Ke8, Ra8. Black to play." &&
    prints "4k3/8/8/8/8/2N2N2/P7/6K1 w - - 0 1" \
        partie pos --to fen "Blancs: Rg1, Cc3, f3, Pa2. Noirs: Re8."
'

check 'a faulty piece list is refused with its cause' '
    exits 2 partie pos "White: Kg1, Qd1, Rd1. Black: Ke8." 2>errors &&
    contains errors "two pieces on one square" &&
    exits 2 partie pos "White: Kg1. Black: Ke8, Qa9." 2>errors &&
    contains errors "\"Qa9.\" is not a piece and a square"
'

check 'spaced dots before a move by White get their warning in a file of any size' '
    for width in 1 300; do
        printf "[Event \"%${width}s\"]\n\n1. e4 e5 2. ... Nf3 *\n" x >in.pgn
        partie check in.pgn 2>errors
        contains errors "mean a move by Black"
    done
'

finish
