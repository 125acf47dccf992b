#!/bin/sh
# partie-repair: each kind of error, the marks, the log and the exit statuses.
. "$(dirname "$0")/lib.sh"

# gives STATUS TEXT MOVETEXT [OPTION...]: repairing TEXT exits with STATUS and gives MOVETEXT.
gives() {
    gives_status=$1 gives_wanted=$3
    printf '%b\n' "$2" >in.txt
    shift 3
    exits "$gives_status" partie repair "$@" in.txt >out.pgn
    partie convert --width 0 out.pgn | grep -v -e '^\[' -e '^$' >actual
    holds actual "$gives_wanted"
}

# plays TEXT UCI: TEXT is repaired, with or without doubts, to the main lines UCI.
plays() {
    printf '%b\n' "$1" >in.txt
    shift
    partie repair in.txt >out.pgn || [ $? -eq 1 ]
    partie convert --to uci out.pgn >actual
    holds actual "$@"
}

# refuses TEXT
refuses() {
    printf '%b\n' "$1" >in.txt
    exits 3 partie repair in.txt >out.pgn 2>errors
    holds out.pgn
    contains errors 'the game cannot be repaired'
}

check 'the moves of the encyclopedia are repaired, and each change is marked' '
    gives 0 "s2—o4 s7—o5" "1. e4 {[%repair s2—o4]} 1... e5 {[%repair s7—o5]} *" --lang de
'

check 'sound games are written as convert writes them' '
    partie repair "$top/seeds/classics.pgn" >actual 2>errors
    partie convert "$top/seeds/classics.pgn" | same actual
    holds errors
    gives 0 "1. e4 {the best by test} e5 (1... c5) 2. Ke2?? 0-1" \
        "1. e4 {the best by test} 1... e5 (1... c5) 2. Ke2 \$4 0-1"
'

check 'fused, split and misnumbered moves are read' '
    plays "l. e2—e4e7—e5 2.Sgl —f3 Sb 8—c6\n8. Lfl—b5 a7a6 4, Lb5—aA" \
        "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4"
'

check 'a brace that stands for f or a dagger opens no comment, and is quoted safely' '
    gives 0 "1. e2—e4 {7—f6 2. Dd1—h5} g7—g6 3. Dh5—h4" \
        "1. e4 f6 {[%repair (7—f6]} 2. Qh5+ {[%repair Dd1—h5)]} 2... g6 3. Qh4 *"
'

check 'a later move decides which knight was meant' '
    gives 0 "1. d4 d5 2. Nf3 Nf6 3. Nd2 e6 4. Ne5" \
        "1. d4 d5 2. Nf3 Nf6 3. Nbd2 {[%repair Nd2]} 3... e6 4. Ne5 *"
'

check 'the wrong knight is put right, though its move was legal' '
    plays "1. d4 d5 2. Nf3 Nf6 3. Nfd2 e6 4. Ne5 c5 5. Ndf3 Nc6 6. Nxc6" \
        "d2d4 d7d5 g1f3 g8f6 b1d2 e7e6 f3e5 c7c5 d2f3 b8c6 e5c6"
'

check 'where nothing decides, the rival is named and the status is 1' '
    printf "1. d4 d5 2. Nf3 Nf6 3. Nd2 e6\n" >in.txt
    exits 1 partie repair --log log in.txt >out.pgn
    contains out.pgn "[%doubt N"
    sed 1d log | cut -f 5,6 >actual
    grep -x -e "Nbd2${tab}Nf3-d2" -e "Nfd2${tab}Nb1-d2" actual
'

check 'a move that stands as written is doubted if the fault may lie in it' '
    printf "1. e2—e3 a7—a6 2. c2—c3 a6—a5 3. Dd1—c2 Sb8—c6 4. De2—d3 TaS—aT\n" >in.txt
    exits 1 partie repair in.txt >out.pgn
    partie convert --width 0 out.pgn >actual
    contains actual "3. Qc2 {[%doubt Qe2]}"
'

check 'a missing move is restored' '
    gives 1 "1. e4 e5 2. Nf3 3. Bb5 a6 4. Bxc6 dxc6" \
        "1. e4 e5 2. Nf3 Nc6 {[%repair ...] [%doubt c6]} 3. Bb5 a6 4. Bxc6 dxc6 *"
'

check 'a missing move is restored when the rest has slipped into the wrong column' '
    plays "1. e4 e5 2. Nf3 Bb5 3. a6 Bxc6 4. dxc6 Nxe5 5. Qd4 Nf3 6. Qxe4+" \
        "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5c6 d7c6 f3e5 d8d4 e5f3 d4e4"
'

check 'a lost line is restored' '
    plays "1. e2-e4 e7-e5\n3. Bf1-b5 a7-a6\n4. Bb5:c6 d7:c6\n5. Nf3:e5 Qd8-d4\n6. Ne5-f3 Ng8-f6" \
        "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5c6 d7c6 f3e5 d8d4 e5f3 g8f6"
'

check 'a doubled move, and a doubled pair, are dropped' '
    gives 0 "1. e4 e5 2. Nf3 Nf3 Nc6 3. Bb5" "1. e4 e5 2. Nf3 {[%repair Nf3 Nf3]} 2... Nc6 3. Bb5 *"
    plays "1. e4 e5 2. Nf3 Nc6 3. Nf3 Nc6 4. Bb5 a6" "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6"
'

check 'the language is found' '
    plays "1. e4 e5 2. Cf3 Cc6 3. Fb5 a6 4. Fa5 Cf6 5. Re2" \
        "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 g8f6 e1e2"
    plays "1. e4 e5 2. Кf3 Кc7 3. Сb5 a6 4. С:c6" "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5c6"
'

check 'one foreign letter is a typing error, and what its language would make of it is a rival' '
    for row in "1. d4 d5 2. Nf4 e6:Nf4:Bf4" "1. e4 e5 2. Re2 d6 3. d3:Re2:Ke2"; do
        printf "[Event \"?\"]\n\n%s *\n" "${row%%:*}" >in.txt
        exits 1 partie repair --log log in.txt >out.pgn
        contains out.pgn "[%repair"
        grep "${tab}$(echo "$row" | cut -d: -f2)${tab}.*${row##*:}" log
    done
    gives 0 "1. f3 e5 2. g4 Dh4# 0-1" "1. f3 e5 2. g4 Qh4# 0-1" --lang de
'

check 'a damaged last move is repaired, and counts for who has resigned' '
    gives 0 "A - B\n1. e4 e5\n2. Nf3 Nc6\n3. Bb5 Nge\nResigns." \
        "1. e4 e5 2. Nf3 Nc6 3. Bb5 Nge7 {[%repair Nge]} 0-1"
'

check 'result words make no prose of a short game' '
    plays "A - B\n1. d4 d5 2. Nfo e6 3. e3 White resigns.\nC - D\n1. e4 e5 Drawn." \
        "d2d4 d7d5 g1f3 e7e6 e2e3" "e2e4 e7e5"
'

check 'a page number between two damaged games is no move of the first' '
    plays "1. e4 e5\n2. Nf3 Nco\n\n123\nPlayed at the club in London.\n\n1. d4 d5\n2. c4 e6\n3. Nc3 Nfo" \
        "e2e4 e7e5 g1f3 b8c6" "d2d4 d7d5 c2c4 e7e6 b1c3 g8f6"
'

check 'the words that end a printed game need no repair before the result of a PGN game' '
    for words in "White resigns" "Draw agreed." Aufgegeben. Remis; do
        printf "[Event \"x\"]\n\n1. e4 e5 %s 1/2-1/2\n" "$words" >in.pgn
        prints "e2e4 e7e5" partie convert --to uci in.pgn
    done
'

check 'a heading ends a game, though the next is noise or begins late' '
    for moves in "|. @2—#4 @7—%5 2. ~~ ^^ 3. 8bl-e3 &g8-t6 Remis." "21. Qxh7+ Kxh7 22. Rh3+ Kg8"; do
        printf "%s\n\n" "A - B" "1. e2-e4 e7-e5 2. Sgl-f3 Sb8-c6 Aufgegeben." "C - D" "$moves" >in.txt
        exits 3 partie repair in.txt >out.pgn 2>errors
        prints "e2e4 e7e5 g1f3 b8c6" partie convert --to uci out.pgn
        contains errors "in.txt:7:"
    done
'

check 'repair knows the same words for a capture and for castling as the other tools' '
    for words in "nimmt Rochade" "schlägt rochiert" "schl. Rokirt"; do
        set -- $words
        echo "1. e2-e4 d7-d5 2. e4 $1 d5 Sg8-f6 3. Sg1-f3 Sf6 $1 d5 4. Lf1-c4 e7-e6 5. $2 Lf8-e9" >in.txt
        partie repair --lang de in.txt >out.pgn
        prints "e2e4 d7d5 e4d5 g8f6 g1f3 f6d5 f1c4 e7e6 e1g1 f8e7" partie convert --to uci out.pgn
        lacks out.pgn "$1"
        lacks out.pgn "$2"
    done
'

check 'descriptive notation is repaired' '
    plays "1. P-K4 P-K4 2. Kt-KB3 Kt-QB3 3. B-Kt6 P-QR3 4. BxKt QPxB 5. Castles" \
        "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5c6 d7c6 e1g1"
'

check 'tags, comments, NAGs, variations and the result survive, and variations are repaired' '
    gives 0 "[White \"Anton\"]\n\n{a} 1. e4! {b} e5 (1... c5 2. Nf9 (2. c3 --) d6 3. Nd4) 2. Nf3 Nc9? 3. Bb5 a6 4. Bxc6 1-0 {c}" \
        "{a} 1. e4 \$1 {b} 1... e5 (1... c5 2. Nf3 {[%repair Nf9]} (2. c3 --) 2... d6 3. Nd4) 2. Nf3 Nc6 \$2 {[%repair Nc9]} 3. Bb5 a6 4. Bxc6 {c} 1-0"
    contains out.pgn "[White \"Anton\"]"
'

check 'a variation that cannot be repaired stays as a doubtful comment' '
    gives 1 "[Event \"?\"]\n\n1. e4 e5 (1... zzz 2. www) 2. Nf3 *" \
        "1. e4 e5 {[%repair (1... zzz 2. www)] [%doubt ?]} 2. Nf3 *"
'

check 'a set-up position is the start' '
    plays "[FEN \"4k3/P7/8/8/8/8/8/4K3 w - - 0 1\"]\n\n50. a8 Kd7 51. Qb7+ *" \
        "fen 4k3/P7/8/8/8/8/8/4K3 w - - 0 1 moves a7a8q e8d7 a8b7"
'

check 'a star that stands for a capture does not end a game that has tags' '
    plays "[Event \"?\"]\n\n1. e2-e4 d7-d5 2. e4*d5 Qd8*d5 3. Nbl-c3 Qd5-a5 1-0" \
        "e2e4 d7d5 e4d5 d8d5 b1c3 d5a5"
'

cat >page.txt <<'END'
Weiß: Anton. Schwarz: Berta.
1) e2—e4 c7—e5
2) Sgl—f3 Sb8—c6
Besser als d7—d6, wie schon die älteren Meister wußten.
3) Lfl—c4 Lf8—e5
4) Sf3xe5 Sc6xe5
Weiß giebt auf.

Weiß: Carl. Schwarz: Dora.
l) f2—f3 e7—e5
2) g2—gA Dd8—hd matt
END

check 'the titles and result words of a page become tags and results' '
    partie repair page.txt >out.pgn || [ $? -eq 1 ]
    partie convert --to csv --fields White,Black,result out.pgn | tr -d "\r" >actual
    holds actual White,Black,result Anton,Berta,0-1 Carl,Dora,0-1
'

check 'a last move before result words stays in its game, though the next has lost its 1' '
    plays "1. e2—e4 e7—e5 2. Sgl—f3 Sb8—c6 3. Lf1—c4 Lf8—c5 4. d2—d3 d7—d6 5. 0—0\nSg8—f6 und Weiß gewann nach wenigen Zügen.\nNr. 13.\nWeiß: Anton. Schwarz: Berta.\nt. d2—d4 d7—d5\n2. c2—c4 e7—e6\n3. Sbl—c3" \
        "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 d2d3 d7d6 e1g1 g8f6" "d2d4 d7d5 c2c4 e7e6 b1c3"
    contains out.pgn "[White \"Anton\"]"
'

check 'a page gives its games, and the moves in a note stay in the note' '
    partie repair page.txt >out.pgn || [ $? -eq 1 ]
    partie convert --to uci out.pgn >actual
    holds actual "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 f3e5 c6e5" "f2f3 e7e5 g2g4 d8h4"
    partie convert --width 0 out.pgn >actual
    contains actual "Nc6 {Besser als d7—d6, wie schon die älteren Meister wußten.} 3. Bc4"
'

check 'the log lists file, line, ply, original, chosen and rivals' '
    printf "1. e2—e4 e7—e5\n2. Sgl—f3 Sb8—c6\n3. Lf1—bs\n" >in.txt
    partie repair --log log in.txt >out.pgn
    holds log "file${tab}line${tab}ply${tab}original${tab}chosen${tab}rivals" \
        "in.txt${tab}2${tab}3${tab}Sgl—f3${tab}Nf3${tab}" \
        "in.txt${tab}3${tab}5${tab}Lf1—bs${tab}Bb5${tab}"
'

check 'the log replaces neither an input nor the output' '
    cp page.txt copy.txt
    exits 2 partie repair --log ./copy.txt copy.txt
    same copy.txt <page.txt
    exits 2 partie repair --log both -o both copy.txt
'

check 'no game is made of noise or prose' '
    refuses "x7 q9 zz1 k0 a9a9 j4"
    refuses "1. Buy milk\n2. Walk the dog\n3. Go home"
    refuses "Room a4 and room b5 are closed for the day."
    refuses "Paper comes in several sizes, and this is the usual one:\na9"
    echo "The quick brown fox jumps over the lazy dog." | exits 2 partie repair
'

check 'an end that cannot be read is never dropped in silence' '
    refuses "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. @@@"
    gives 1 "1. e4 e5 2. Nf3 Nc9 3. Bb5 a6 4. Bxc6 dxc6 5." \
        "1. e4 e5 2. Nf3 Nc6 {[%repair Nc9]} 3. Bb5 a6 4. Bxc6 dxc6 {[%repair dxc6 5.] [%doubt ?]} *"
'

check 'a game past mending is reported where it goes wrong, and the others are written' '
    printf "1. e4 e5 2. Nf3 Nc6\n3. qwrt zxcv 4. mnpv plkj 5. wwww rrrr *\n\n1. d4 d5 *\n" >in.txt
    exits 3 partie repair --rejects rejects in.txt >out.pgn 2>errors
    contains errors "in.txt:2:1: error: the game cannot be repaired: from White'\''s move 3 on"
    prints "d2d4 d7d5" partie convert --to uci out.pgn
    contains rejects "qwrt zxcv"
    gives 0 "1. d4 d5 2. qwrt zxcv 3. mnpv plkj 4. wwww rrrr" \
        "1. d4 d5 {2. qwrt zxcv 3. mnpv plkj 4. wwww rrrr} *" --keep-broken
'

check 'a cut file and an unclosed variation are not guessed at' '
    printf "[Event \"?\"]\n\n1. d4 d5 2. c4 e6 3. Nc" | exits 3 partie repair 2>errors
    contains errors "[truncated]"
    printf "[Event \"?\"]\n\n1. e4 c6 (1... e6 2. d4 d5 *\n" | exits 3 partie repair 2>errors
    contains errors "[unclosed-variation]"
'

check 'text between sound games is no game, though it names a square' '
    printf "[Event \"?\"]\n\n1. e4 *\n\nI would never have played d5 there.\n" >mail.txt
    partie repair mail.txt >actual
    partie convert mail.txt | same actual
'

check 'a legible move that is overruled is in doubt' '
    gives 1 "1. e4 e5 2. Nf4 Nc6 3. Nxe5" "1. e4 e5 2. Nf3 {[%repair Nf4] [%doubt ?]} 2... Nc6 3. Nxe5 *"
    gives 1 "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O-O d6 5. Re1 h6 6. Kh1" \
        "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O {[%repair O-O-O] [%doubt ?]} 4... d6 5. Re1 h6 6. Kh1 *"
    gives 1 "1. P-K4 P-K4 2. N-KB4 N-QB3 3. NxP NxN" \
        "1. e4 e5 2. Nf3 {[%repair N-KB4] [%doubt ?]} 2... Nc6 3. Nxe5 Nxe5 *"
'

check 'signs that a scanner confuses leave no doubt' '
    gives 0 "1. e2—e4 e7—e5 2. Sgl—f3 Sb8—e6 3. Lfl—b5 Sc6—d4" \
        "1. e4 e5 2. Nf3 {[%repair Sgl—f3]} 2... Nc6 {[%repair Sb8—e6]} 3. Bb5 {[%repair Lfl—b5]} 3... Nd4 *" --lang de
'

check 'marks survive beside a damaged move' '
    printf "%s\n" "1. e2-e4 e7-e5 2. Sg1-f!! Sb8-c6?!. 3. Lf1-c4 Sg8-f6 4. Lc4xf7f! Ke8xf7" \
        "5. Sf3xe5f!? Sc6xe5" >in.txt
    partie repair --lang de in.txt >out.pgn
    partie grep -e nag --to tsv --no-header --fields nag out.pgn >actual
    holds actual 3 6 1 5
'

check 'the result that an arbiter gave is kept' '
    printf "[Event \"?\"]\n\n1. e4 e5 2. Nf3 Nc9 3. Bb5 Nd4 0-1/2\n" >in.txt
    partie repair in.txt >out.pgn
    contains out.pgn "[Result \"0-1/2\"]"
    printf "1. f3 e5 2. g4 Qh9# 1/2-0\n" >in.txt
    partie repair in.txt >out.pgn
    contains out.pgn "[Result \"1/2-0\"]"
'

check 'a line past the limit is refused' '
    awk "BEGIN { for (i = 0; i < 1000; i++) print \"Nf3 Nf6 Ng1 Ng9\" }" |
        sed "1s/^/[Event \"?\"]\n/" >long.pgn
    exits 3 partie repair long.pgn 2>errors
    contains errors "more than 8000 characters"
'

check 'an input is not replaced if text among its tags would be lost' '
    for head in "[Event \"A\"]\nKEEP me" "[Event \"A\"] KEEP" "[Annotator \"KEEP\"]\n[Annotator \"B\"]"; do
        printf "%b\n[Round \"1\"]\n\n1. e4 e5 2. Nf9 *\n" "$head" >in.pgn
        cp in.pgn before.pgn
        exits 2 partie repair in.pgn -o in.pgn 2>errors
        contains errors "would be lost"
        same before.pgn <in.pgn
    done
'

finish
