#!/bin/sh
# Lichess's puzzle file as an input, and its themes in puzzles and in games.
. "$(dirname "$0")/lib.sh"

# Each puzzle was composed for the theme that is its id. Its themes follow from the definitions.
composed=$fixtures/themes/composed.csv

header=PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags
fen='r3k3/7p/8/3N4/8/8/8/4K3 b - - 0 1'
row="Ab3,$fen,h7h6 d5c7 e8d7 c7a8,1200,75,90,300,fork short,https://example.org/g#1,"

columns() {
    columns_fields=$1
    shift
    partie convert --to csv --no-header --fields "$columns_fields" "$@"
}

check 'a row of the puzzle file is a game, and its columns are tags' '
    printf "%s\n" "$header" "$row" >one.csv
    prints "Ab3,1200,fork short,https://example.org/g#1,,h6 Nc7+ Kd7 Nxa8" \
        columns PuzzleId,Rating,Themes,GameUrl,OpeningTags,moves one.csv
    partie convert one.csv >one.pgn
    lacks one.pgn "[Moves"
    prints "Ab3,fork" columns PuzzleId,themes one.pgn
'

check 'the file reads the same with no header, and as spreadsheets, pandas and R save it' '
    echo "$row" >bare
    tr , ";" <one.csv | sed "s/$/\r/" >semicolons
    tr , "\t" <one.csv >tabs
    sed "s/[^,]*/\"&\"/g" one.csv >quoted
    sed "1s/.*/\L&/; 1i My puzzles\n" one.csv >titled
    sed "1s/^/,/; 2s/^/0,/" one.csv >pandas
    sed "2s/^/1,/" one.csv >r
    printf "%s\n" "Rating,Moves,PuzzleId,FEN" "1200,h7h6 d5c7 e8d7 c7a8,Ab3,$fen" >reordered
    for file in bare semicolons tabs quoted titled pandas r reordered; do
        prints "Ab3,1200,h6 Nc7+ Kd7 Nxa8" columns PuzzleId,Rating,moves $file
        partie grep -e "Rating > 1000" $file >found
        prints "Ab3,1200,h6 Nc7+ Kd7 Nxa8" columns PuzzleId,Rating,moves found
    done
    prints "$row" partie grep -e "Rating > 1000" one.csv
'

check 'other columns become tags with valid names' '
    printf "%s\n" "FEN,Moves,My note,,2nd" "$fen,h7h6,\"a, \"\"b\"\"\",c,d" >notes.csv
    prints "\"a, \"\"b\"\"\",c,d" columns Mynote,Column4,Column5 notes.csv
'

check 'a table with something else under Moves stays a list of positions' '
    printf "%s\n" "FEN,Moves" "$fen,12" >counts.csv
    prints 0,12 columns plies,Columns counts.csv
'

check 'an illegal move in a row is reported at its place' '
    sed s/d5c7/d5d7/ one.csv >bad.csv
    exits 1 partie check bad.csv >report 2>&1
    contains report "bad.csv:2:44: error"
'

check 'each composed puzzle has exactly its themes' '
    sed 1d "$composed" | cut -d , -f 1,4 >expected
    columns PuzzleId,themes "$composed" | cmp expected -
'

check 'a puzzle in PGN may begin with the solver' '
    prints "fork" columns themes - <<END
[PuzzleId "a"] [FEN "r3k3/8/7p/3N4/8/8/8/4K3 w - - 0 2"] 2. Nc7+ Kd7 3. Nxa8 *
END
    prints "backRankMate mateIn1 rookEndgame" columns themes - <<END
[PuzzleId "b"] [FEN "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"] 1. Ra8# *
END
'

check 'only whole moves of the solver count, and only in chess' '
    prints "fork" columns themes - <<END
[FEN "$fen"] 1... h6 2. Nc7+ Kd7 3. Nxa8 Kc8 *
END
    echo "1. f3 *" | columns plies,themes >actual
    echo "[Variant \"Atomic\"] 1. f3 e5 2. g4 Qh4 *" | columns plies,themes >>actual
    echo "1. f3 e5 2. g4 Qh4# *" | columns plies,themes >>actual
    holds actual 1, 4, "4,clearance mateIn2 quietMove"
'

# begins MOTIF GAME: prints the moves with which the motif begins, or "none".
begins() {
    begins_moves=$(echo "$2" | partie grep --motif "$1" --to tsv --no-header --fields san | xargs)
    echo "${begins_moves:-none}"
}

check 'the motif of each composed puzzle begins with the first move of its solution' '
    sed 1d "$composed" | cut -d , -f 1 >names
    while read -r name; do
        prints 2 partie grep --motif "$name" -e "PuzzleId == \"$name\"" \
            --to tsv --no-header --fields ply "$composed"
    done <names
'

check 'a fork counts if the game ends there, but not if it can be taken or is parried' '
    prints Nc7+ begins fork "[FEN \"$fen\"] 1... h6 2. Nc7+ 1-0"
    prints d5 begins fork "1. e4 e5 2. Nf3 Nc6 3. Bc4 Nf6 4. Nc3 Nxe4 5. Nxe4 d5 6. Bd3 dxe4 *"
    prints none begins fork "[FEN \"r3k3/2p5/n7/3N4/8/8/8/2R1K3 w\"] 1. Nxc7+ 1-0"
    prints none begins fork "1. d4 e6 2. c4 Bb4+ 3. Nc3 d6 4. Qa4+ Nc6 5. d5 *"
    prints Qa4+ begins fork "1. d4 e6 2. c4 Bb4+ 3. Nc3 d6 4. Qa4+ Bd7 5. Qxb4 *"
'

check 'a mate is no fork, and a sacrifice may come in the middle of an exchange' '
    prints none begins fork "[FEN \"b5k1/5ppp/8/8/8/8/8/K3R3 w\"] 1. Re8# 1-0"
    partie grep --motif sacrifice --player Bauer --to tsv --fields san "$top/seeds/classics.pgn" >moves
    contains moves Bxh7+
    contains moves Bxg7
'

check 'a piece that only a pinned pawn attacks can fork' '
    prints Ng6+ begins fork "[FEN \"7k/4q2p/8/8/5N2/8/8/1K5R w\"] 1. Ng6+ Kg7 2. Nxe7 *"
'

check 'a combination counts if the opponent resigns before its end' '
    prints Rh5+ begins skewer "[FEN \"8/8/8/q3k3/8/8/8/1K5R w\"] 1. Rh5+ 1-0"
    prints Rh5+ begins skewer "[FEN \"8/8/8/q3k3/8/8/8/1K5R w\"] 1. Rh5+ Kd4 1-0"
    prints none begins skewer "[FEN \"8/8/4p3/r3k3/1p6/8/8/1K5R w\"] 1. Rh5+ 1/2-1/2"
    prints Bxf7+ begins deflection "[FEN \"3qk3/5p2/8/8/2B5/8/8/1K1Q4 w\"] 1. Bxf7+ Kxf7 1-0"
'

check 'the ordinary moves of an opening are no tactics' '
    for name in clearance discoveredAttack hangingPiece quietMove sacrifice xRayAttack; do
        prints none begins $name "1. d4 d5 2. c4 dxc4 3. e3 e5 4. Bxc4 exd4 5. exd4 Bb4+ 6. Nc3 Bxc3+
            7. bxc3 Nf6 8. Nf3 O-O 9. O-O *"
    done
'

check 'a mate in two must be forced' '
    prints none begins mateIn2 "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0"
    prints Bxf7+ begins mateIn2 "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7
        7. Nd5# 1-0"
'

check 'a pin or an endgame is found once, where it begins' '
    prints Re1 begins pin "[FEN \"4k3/7p/8/4q3/8/8/P7/3K1R2 w\"] 1. Re1 h6 2. a3 h5 3. a4 *"
    prints Kxd8 begins pawnEndgame "[FEN \"3rk3/7p/8/8/8/8/P7/3RK3 w\"] 1. Rxd8+ Kxd8 2. a4 h5 *"
'

check '--mark draws the targets of a fork' '
    partie grep --motif fork --mark one.csv | tr "\n" " " >marked
    contains marked "[%csl Ra8,Re8]"
    contains marked "Rc7a8,Rc7e8"
'

check_shared 'for each theme we agree with Lichess nearly as well as its own tagger does' '
    columns Themes,themes "$shared/corpus/themes/puzzles.csv" >both
    awk -F "[,\t]" "
        NR == FNR { if (FNR > 1 && \$2 >= 15) least[\$1] = \$5 - 0.04; next }
        {
            for (theme in least) {
                theirs = index(\" \" \$1 \" \", \" \" theme \" \") > 0
                ours = index(\" \" \$2 \" \", \" \" theme \" \") > 0
                total[theme] += theirs + ours
                agreed[theme] += 2 * theirs * ours
            }
        }
        END { for (theme in least) print (agreed[theme] / total[theme] >= least[theme] ? \"ok\" : theme) }
    " "$shared/corpus/themes/counts.tsv" both | sort -u >actual
    holds actual ok
'

finish
