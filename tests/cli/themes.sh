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

check 'only whole moves of the solver count, and only in chess' '
    prints "fork" columns themes - <<END
[FEN "$fen"] 1... h6 2. Nc7+ Kd7 3. Nxa8 Kc8 *
END
    echo "1. f3 *" | columns plies,themes >actual
    echo "[Variant \"Atomic\"] 1. f3 e5 2. g4 Qh4 *" | columns plies,themes >>actual
    echo "1. f3 e5 2. g4 Qh4# *" | columns plies,themes >>actual
    holds actual 1, 4, "4,clearance mateIn2 quietMove"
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
