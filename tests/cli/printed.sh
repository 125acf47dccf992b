#!/bin/sh
# Printed records.
. "$(dirname "$0")/lib.sh"

pages=$top/tests/fuzz/printed.seeds

# The known tags and the moves of each game, on a line.
summary() {
    partie convert --width 0 "$@" >converted.pgn || return
    awk '/^\[(Result|SetUp)|^\[.* "\?/ || !NF { next } /^\[/ { printf "%s ", $0; next } 1' converted.pgn
}

# reads LINE... <<TEXT: the summary of TEXT is these lines.
reads() {
    summary - >actual && holds actual "$@"
}

# breaks MESSAGE <<TEXT
breaks() {
    exits 3 partie convert >/dev/null 2>errors && contains errors "$1"
}

check 'two pairs of columns are read one after the other' '
    reads "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. Nc3 Nf6 5. d3 d6 6. Bg5 1-0" <"$pages/beside.txt"
'

check 'the column of Black may stand below that of White' '
    reads "[White \"A\"] [Black \"B\"] 1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 1/2-1/2" <"$pages/apart.txt"
'

check 'an initial that ends the head of a column is no piece' '
    printf "%s\n" "Weiß: A." "1. e2—e4" "2. Sg1—f3" "" "Schwarz: N. N." e7—e5 Sb8—c6 Remis. |
        reads "[White \"A\"] [Black \"N. N.\"] 1. e4 e5 2. Nf3 Nc6 1/2-1/2"
'

check 'the column of Black may repeat the number after the dots' '
    printf "%s\n" "1. e2—e4" "Gut." "1. . . . .   1. e7—e5" "2. Sg1—f3   2. Sb8—c6" Remis. |
        reads "1. e4 {Gut.} 1... e5 2. Nf3 Nc6 1/2-1/2"
'

check 'a note that ends with a move does not swallow the game' '
    printf "%s\n" "1. e2—e4   e7—e5" "2. Sg1—f3" "Besser 2. f2—f4" "2. …   Sb8—c6" Remis. |
        reads "1. e4 e5 2. Nf3 {Besser 2. f2—f4} 2... Nc6 1/2-1/2" &&
    echo "1. e4 e5 2. Sf3. Besser war 2. f4. 2. … Sc6 3. Lb5 a6. Remis." |
        reads "1. e4 e5 2. Nf3 {Besser war 2. f4.} 2... Nc6 3. Bb5 a6 1/2-1/2"
'

check 'a note that starts with a move is not the reply' '
    printf "%s\n" "1. e4   e5" "2. Sf3" "2. d4 ist schärfer." "2. …   Sc6" Remis. |
        reads "1. e4 e5 2. Nf3 {2. d4 ist schärfer.} 2... Nc6 1/2-1/2"
'

check 'a note that speaks of mate or a draw does not end the game' '
    printf "%s\n" "1. P-K4   P-K4" "" "Playing for a draw." "" "2. Q-R5" "" "Hoping for mate." "" \
        "2. ...   Kt-QB3" Resigns. |
        reads "1. e4 e5 {Playing for a draw.} 2. Qh5 {Hoping for mate.} 2... Nc6 0-1"
'

check 'what might follow a verdict is a note' '
    printf "%s\n" "1. e4 e5 2. Lc4 Sc6 3. Dh5 und Weiß gewinnt." "" "Etwa: 3. … Sf6 4. Df7: matt." |
        reads "1. e4 e5 2. Bc4 Nc6 3. Qh5 {und Weiß gewinnt. Etwa: 3. … Sf6 4. Df7: matt.} 1-0"
'

check 'a last row with a wrong number or none breaks the game' '
    printf "%s\n" "1. e4   e5" "2. Sf3   Sc6" "2. Lb5   a6" Remis. | breaks "move 3 is missing" &&
    printf "%s\n" "1. e4   e5" "2. Sf3   Sc6" "   Lb5   a6" Remis. | breaks "move 3 is missing"
'

check 'an illegal first move of a piece is told in the language of the game' '
    echo "1. e2—e4 e7—e5 2. Lf1—f3 Sb8—c6 Remis." | breaks "2. Lf1—f3 is illegal"
'

check 'every sign may be spaced' '
    reads "1. e4 e5 2. Nf3 Nc6 3. d4 exd4 4. Nxd4 Nxd4 5. Qxd4 1/2-1/2" <"$pages/spaced.txt" &&
    echo "1. e 4 e 5 2. S c 3 L c 5 3. S g e 2 L : f 2 † 4. K : L D h 4 † Weiß giebt auf." |
        reads "1. e4 e5 2. Nc3 Bc5 3. Nge2 Bxf2+ 4. Kxf2 Qh4+ 0-1"
'

check 'pieces, captures and castling may be words, and a move may wrap' '
    reads "[White \"A\"] [Black \"B\"] 1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O Nf6 5. d3 O-O 6. Bxf7+ Rxf7 7. Nxe5 Nxe5 0-1" \
        <"$pages/words.txt"
'

check 'en passant and promotion are read in all their forms' '
    echo "1. e2—e4 a7—a5 2. e4—e5 d7—d5 3. e5—d6: e. p. a5—a4 4. dc a4—a3" \
        "5. c7—b8: wird Dame a3×b2 6. Db8—a8: b 2 – a 1 : S Aufgegeben." |
        reads "1. e4 a5 2. e5 d5 3. exd6 a4 4. dxc7 a3 5. cxb8=Q axb2 6. Qxa8 bxa1=N 0-1"
'

check 'the board says whether a double dagger is mate' '
    echo "1) e4 e5 2) Lc4 Sc6 3) Dh5 Sf6 4) Df7‡" | reads "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0" &&
    echo "1) e4 e5 2) Lc4 Sc6 3) Lf7‡ Kf7:" | reads "1. e4 e5 2. Bc4 Nc6 3. Bxf7+ Kxf7 *"
'

check 'a word for mate is enough to make a record print' '
    printf "1. f2—f3 e7—e5\n2. g2—g4 Dd8—h4 matt.\n" | reads "1. f3 e5 2. g4 Qh4# 0-1"
'

check 'the moves of a note are no part of the main line' '
    reads "1. e4 e5 2. Nf3 Nc6 3. Bb5 {Die spanische Partie.} 3... a6 4. Ba4 {Auch 4. Lc6: dc 5. d4 ist gut.} 4... Nf6 5. O-O {besser als 5. d3} 5... Be7 6. Re1 \$1 {Gut.} 6... b5 7. Bb3 1/2-1/2" \
        <"$pages/notes.txt" &&
    printf "%s\n" "1 P-K4 P-K4" "2 B-B4 would be tame." "2 Kt-KB3 Kt-QB3" "" "Threatening:" "" \
        "3 KtxP KtxKt" "4 P-Q4 Kt-Kt3" "" "But he played" "" "3 B-Kt5 P-QR3" "" "Well." "" \
        "4 BxKt Resigns." |
        reads "1. e4 e5 {2 B-B4 would be tame.} 2. Nf3 Nc6 {Threatening: 3 KtxP KtxKt 4 P-Q4 Kt-Kt3 But he played} 3. Bb5 a6 {Well.} 4. Bxc6 1-0"
'

check 'a footnote goes to the move that has its mark' '
    reads "[White \"A\"] [Black \"B\"] 1. e4 d5 2. exd5 Qxd5 3. Nc3 {Mit Tempo.} 3... Qa5 4. d4 c6 {e 5} 5. Nf3 Bg4 {Besser Lf5.} 6. Be2 {und Weiß gewann.} 1-0" \
        <"$pages/footnotes.txt"
'

check 'title, year and players become tags' '
    printf "%s\n" "Anderssen – Kieseritzky, London 1851" "1. e4 e5 2. f4 ef 1:0" |
        reads "[Event \"London 1851\"] [Date \"1851.??.??\"] [White \"Anderssen\"] [Black \"Kieseritzky\"] 1. e4 e5 2. f4 exf4 1-0" &&
    printf "%s\n" "Nr. 1880." "Weiß: Schwarz. Schwarz: M. Weiss." "1. e4 e5 Remis." |
        reads "[Event \"Nr. 1880\"] [White \"Schwarz\"] [Black \"M. Weiss\"] 1. e4 e5 1/2-1/2" &&
    printf "%s\n" "Morphy.   Lewis." "Weiß.     Schwarz." "1. e2—e4  e7—e5" "Lewis giebt auf." |
        reads "[White \"Morphy\"] [Black \"Lewis\"] 1. e4 e5 1-0"
'

check 'where Black begins a descriptive game, that player becomes White' '
    printf "%s\n" "BLACK. (Cochrane.)   WHITE. (Staunton.)" "1. P-K4   1. P-K4" "Black resigns." |
        reads "[White \"Cochrane\"] [Black \"Staunton\"] 1. e4 e5 0-1"
'

check 'result words give the result, and a supposition does not' '
    for row in "Resigns.:0-1" "Schwarz giebt die Partie auf.:1-0" "Drawn.:1/2-1/2" \
        "And wins.:0-1" "Белые сдались.:0-1" "White wins a pawn.:*" "Black should resign.:*" \
        "If he takes, White wins.:*"; do
        printf "1) e4 e5\n%s\n" "${row%:*}" | partie convert --from printed >actual
        contains actual "[Result \"${row#*:}\"]"
    done
'

check 'a sentence that is not clear gives no result, and is kept whole' '
    for sentence in "Black offered a draw, but White refused and won." "Playing for a draw." \
        "The rest of the score is lost." "Der Rest ging verloren." "White is lost." "and lost." \
        "and resigned." "Unfinished." "White wins, if Black errs." "Tal resigned." "Draw?" \
        "Better was castling, after which White wins."; do
        printf "A - B\n1. e4 e5\n%s\n" "$sentence" >page.txt
        reads "[White \"A\"] [Black \"B\"] 1. e4 e5 {$sentence} *" <page.txt
        partie check page.txt >report 2>&1
        contains report "[missing-result]"
    done
'

check 'a result may name the player, the winner after the verb, or the clock' '
    for row in "Black forfeits.:1-0" "Weiß überschritt die Zeit.:0-1" "Won by White.:1-0" \
        "Adjudicated a win for White.:1-0" "Tal resigned.:1-0" "and Fine won.:1-0" \
        "Black offered a draw, but later Black resigned.:1-0"; do
        printf "Fine, R. - Tal, M.\n1. e4 e5\n%s\n" "${row%:*}" | partie convert >actual
        contains actual "[Result \"${row#*:}\"]"
    done
    echo "1. e4 e5 2. Nf3 Unfinished." | reads "1. e4 e5 2. Nf3 {Unfinished.} *"
'

check 'a damaged last move of Black is no note and no part of the result words' '
    for move in aG Nge Bel Bel. Nxe xyz aT-aG a eT O- Nf@ BxcT+ l6; do
        for end in "\nResigns." " Resigns." "\nWhite resigns." " White resigns." " and White won." \
            "\nand White won." "\n1-0" " 1-0" ""; do
            printf "A - B\n1. e4 e5\n2. Nf3 %s%b\n" $move "$end" | breaks "expected Black'\''s move 2"
            printf "A - B\n1. e4  e5\n2. Nf3  %s%b\n" $move "$end" | breaks "expected Black'\''s move 2"
            printf "A - B\n1. e4 e5 2. Nf3 %s%b\n" $move "$end" | breaks "expected Black'\''s move 2"
        done
    done
    printf "1. e4 e5\n2. Nf3 Gut.\nAufgegeben.\n" | reads "1. e4 e5 2. Nf3 {Gut.} 1-0"
'

check 'a row is never passed over for its number' '
    for rows in "2. Bb5 a6\n3. d3 d6" "G. Bb5 a6" "Bb5 a6\nBa4 Nf6" "Bb5" "G. Bb5 aG" "3S Bb5" "O-O O-O"; do
        printf "A - B\n1. e4 e5\n2. Nf3 Nc6\n%b\nResigns.\n" "$rows" | breaks "move 3 is missing"
    done
'

check 'moves or players that end up in a comment get a warning' '
    for rest in "\n2. Bb5 a6\n3. d3 d6\nResigns." "Resigns.\n\nd4 d5 c4 e6 0-1" \
        "Resigns.\n\nWhite: C\nBlack: D\n\nThe score is lost." "Resigns.\n\nC - D 1-0" \
        "Resigns.\n\nThen he played 1. d4 d5 2. c4 e6 and won."; do
        printf "A - B\n1. e4 e5\n2. Nf3 Nc6\n%b\n" "$rest" >page.txt
        exits 1 partie check --strict page.txt >report 2>&1
        grep -e stray-text -e missing-move report
    done
    printf "FEN: 4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\n1. e4 *\n" | partie check >report 2>&1 &&
    contains report "[stray-text]"
'

check 'moves that a note introduces get none' '
    printf "%s\n" "A - B" "1. e4 e5" "2. Nf3 Nc6" "" "Or, as in" "Morphy - Lewis, 1858," "" \
        "2... d6 3. d4 Bg4." "" "3. Bb5 a6" Resigns. "" "There might follow:" "" "4. Ba4 Nf6" |
        partie check --strict
'

check 'the moves under a heading are a game, however they begin' '
    for moves in "l. d4 d5\n2. c4 e6" "d4 d5\n2. c4 e6" "21. Qxh7+ Kxh7\n22. Rh3+ Kg8"; do
        printf "A - B\n1. e4 e5\nResigns.\n\nC - D\n%b\nResigns.\n" "$moves" >page.txt
        exits 3 partie convert --to uci page.txt >actual 2>errors
        holds actual "e2e4 e7e5"
        contains errors "in game 2, C – D"
    done
    printf "%s\n\n" "A - B" "1. e4 e5 Resigns." "C - D" "It began 1. d4 d5 and Black won." \
        "E - F" "Like 1. e4 e5, but quieter." "1. c4 e5 Drawn." |
        reads "[White \"A\"] [Black \"B\"] 1. e4 e5 0-1" \
            "[White \"C\"] [Black \"D\"] {It began} 1. d4 d5 {and Black won.} 0-1" \
            "[Event \"Like 1. e4 e5, but quieter\"] [White \"E\"] [Black \"F\"] 1. c4 e5 1/2-1/2"
'

check 'a heading with no moves is kept, and lends its names to no other game' '
    printf "%s\n\n" "White: A. Black: B." Lost. "White: C. Black: D." "1. e4 e5 Drawn." |
        reads "[White \"C\"] [Black \"D\"] {White: A. Black: B. Lost.} 1. e4 e5 1/2-1/2" &&
    printf "%s\n" "White: A" "who came late" "Black: B" "1. e4 e5 Drawn." | summary >actual &&
    contains actual "who came late"
'

check 'ratings and codes are no part of a name, and no date' '
    printf "%s\n" "Smith,J (2100) - Jones,B (2050) [C20]" "1.e4 e5 1-0" |
        reads "[White \"Smith,J\"] [Black \"Jones,B\"] [BlackElo \"2050\"] [ECO \"C20\"] [WhiteElo \"2100\"] 1. e4 e5 1-0" &&
    printf "%s\n" "White: Smith (1950)" "Black: Jones" "1. e4 e5 1-0" |
        reads "[White \"Smith (1950)\"] [Black \"Jones\"] 1. e4 e5 1-0"
'

check 'a title is kept above a game that ends in a score' '
    printf "%s\n" "The Short Game" "" "1. e4 e5 1-0" | reads "[Event \"The Short Game\"] 1. e4 e5 1-0"
'

check 'a score in the heading is held against the result words' '
    printf "%s\n" "A - B 1-0" "1. e4 e5 White resigns." | partie check >report 2>&1 &&
    contains report "[result-mismatch]"
'

check 'print and PGN are told apart after a preface of any length' '
    awk "BEGIN { for (i = 0; i < 9000; i++) print \"This is the preface, long and wordy.\" }" >preface &&
    printf "\n%s\n" "A - B" "1. P-K4 P-K4 Resigns." "C - D" "1. P-Q4 P-Q4 Drawn." | cat preface - |
        partie convert --to tsv --no-header --fields White,result,plies >actual &&
    holds actual "A${tab}0-1${tab}2" "C${tab}1/2-1/2${tab}2" &&
    cat preface "$top/seeds/classics.pgn" | partie convert >actual &&
    partie convert "$top/seeds/classics.pgn" | same actual
'

check 'a damaged game is reported where it is, and the others are read' '
    exits 3 partie convert --to uci "$pages/games.txt" >actual 2>errors &&
    holds actual "e2e4 e7e5 g1f3 b8c6" "d2d4 e7e5" &&
    contains errors "games.txt:7:4: error: \"s2—o4" && contains errors "in game 2, C – D"
'

check 'what is not a move where one is expected breaks the game' '
    printf "1) e2—e4  e7—e5\n2) Sg1—f9  Sb8—c6\n3) d2—d4  e5—d4:\n" |
        breaks "2:4: error: \"Sg1—f9\" is not a move; expected White'\''s move 2" &&
    printf "1) e2—e4  e7—e5\n2) Sg1—f3  Sb8—cG\n" |
        breaks "2:12: error: \"Sb8—cG\" is not a move; expected Black'\''s move 2" &&
    printf "1 P to K4  P to K4\n2 Kt to KB3  P to Q9\n\nOr 2 ... P to Q3.\n\n3 P to Q4  P takes P\n" |
        breaks "\"P to Q9\" is not a move" &&
    printf "1) e2—e4  e7—e5\n3) Lf1—c4  Lf8—c5\n" | breaks "White'\''s move 2 is missing"
'

check '--keep-broken keeps the rest as a comment' '
    printf "1) e2—e4  e7—e5\n2) Sg1—g3  Sb8—c6\n" | summary --keep-broken >actual &&
    holds actual "1. e4 e5 {2) Sg1—g3 Sb8—c6} *"
'

check 'a record that begins late needs --start' '
    printf "2) Sg1—f3  Sb8—c6\n" >late.txt &&
    breaks "the record begins with White'\''s move 2" <late.txt &&
    partie convert --to uci --start "e4 e5" late.txt >actual && contains actual "moves g1f3 b8c6"
'

check 'the oldest descriptive forms are read' '
    reads "1. e4 e5 2. Bc4 Bc5 3. Qh5 Nf6 4. Qxf7# 1-0" <"$pages/descriptive.txt" &&
    echo "1. P to K4, P to K4; 2. P to Q4, B checks; 3. Q. B. interposes, B to his sq. Drawn." |
        reads "1. e4 e5 2. d4 Bb4+ 3. Bd2 Bf8 1/2-1/2"
'

check 'a knight keeps the name of the wing on which it began' '
    echo "1) Kt-KB3 P-QR3 2) Kt-Q4 P-R4 3) Kt-Kt3 P-R3 4) Kt-B3 P-KR4 5) Kt-K4 P-KR5" \
        "6) KKt-QB5 Resigns." | partie convert --to uci >actual &&
    contains actual "c3e4 h5h4 b3c5"
'

check 'later moves and the lack of a check decide, or else both readings are given' '
    echo "1) P-K4 P-K4 2) P-B4 PxP" | reads "1. e4 e5 2. f4 exf4 *" &&
    echo "1) P-K4 P-K3 2) P-Q4 P-Q4 3) B-Kt5" | reads "1. e4 e6 2. d4 d5 3. Bg5 *" &&
    echo "1) P-K4 P-K3 2) P-Q4 P-Q4 3) B-Kt5 ch" | reads "1. e4 e6 2. d4 d5 3. Bb5+ *" &&
    echo "1) P-K4 P-K4 2) P-B4 P-Q3" | breaks "it could be 2. c4, or 2. f4 [ambiguous-move]"
'

check 'problems are set up, and a solution goes as far as it names moves' '
    partie convert --to uci "$pages/problems.txt" >actual &&
    holds actual "fen 4k3/8/8/8/8/8/PP6/3Q2K1 w - - 0 1 moves" \
        "fen 4k3/8/2K5/8/8/8/1R6/R7 w - - 0 1 moves a1a7" \
        "fen k7/8/2K5/8/8/8/8/7Q w - - 0 1 moves h1h7 a8b8 h7b7" &&
    partie check "$pages/problems.txt" >report 2>&1 && contains report "[open-move]"
'

check 'prose that mentions a move is no game' '
    printf "%s\n" "The move 1. e4 is the best by test." "1. First, buy a board." "2. Then play." |
        exits 2 partie convert 2>errors && contains errors "no game was found"
'

check 'PGN with no tags stays PGN, broken or not' '
    echo "1. e4 e5 (1... c5 2. Nf3) 2. Nf3 {good} 1-0" |
        reads "1. e4 e5 (1... c5 2. Nf3) 2. Nf3 {good} 1-0" &&
    echo "1. e4 e5 2. Nf3 garbage" | breaks "\"garbage\" is not a move" &&
    echo "1. d4 d5 2. Nf3 Nf6 3. Nd2 e6 4. Nc3 Be7 *" | breaks "3. Nd2 is ambiguous"
'

check 'a page is the same in Windows-1252, in UTF-16 and with other line ends' '
    cat "$pages/words.txt" "$pages/footnotes.txt" >page.txt && summary page.txt >expected &&
    [ "$(wc -l <expected)" -eq 2 ] &&
    iconv -f UTF-8 -t CP1252 page.txt | summary | same expected &&
    iconv -f UTF-8 -t UTF-16 page.txt | summary | same expected &&
    sed "s/\$/\r/" page.txt | summary | same expected &&
    tr "\n" "\r" <page.txt | summary | same expected
'

check 'a long book is cut into batches between its games' '
    awk "{ page = page \$0 \"\\n\" } END { for (i = 1; i <= 3000; i++) print \"Nr. \" i \".\\n\" page }" \
        "$pages/footnotes.txt" >book.txt &&
    summary book.txt | sed "s/^[^]]*. //" | sort | uniq -c >actual &&
    [ "$(wc -l <actual)" -eq 1 ] && contains actual "3000 [White \"A\"] [Black \"B\"] 1. e4 d5"
'

check_shared 'the samples of old books give their known moves' '
    for text in "$shared"/historic/coordinate/*.txt "$shared"/historic/languages/*.txt \
        "$shared"/historic/descriptive/*.txt; do
        partie convert --to uci "$text" | sed "s/^fen .* moves //" | same "${text%.txt}.uci"
    done
    breaks "7... Qxa2, or 7... Qxe5" <"$shared/historic/descriptive/hard/two-readings.txt" &&
    breaks "[illegal-move]" <"$shared/historic/descriptive/hard/misprint.txt" &&
    exits 2 partie convert "$shared/historic/encyclopedia-page.txt"
'

finish
