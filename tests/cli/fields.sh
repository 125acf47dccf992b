#!/bin/sh
# Tables of fields, --comment, the table of openings, and the manual of the fields.
. "$(dirname "$0")/lib.sh"

cat >game.pgn <<'END'
[White "Tal"] [WhiteElo "2600"] [TimeControl "60+1"]

1. e4 {[%clk 0:01:00] [%eval 0.3]} c5 {[%clk 0:01:00]} (1... e5) 2. Nf3 {[%clk 0:00:55]} *
END

check 'a table has a row a game, or a row a move if a field is of a ply' '
    partie convert --fields White,Black,half=plies/2 game.pgn >actual
    holds actual "White${tab}Black${tab}half" "Tal${tab}${tab}1.5"
    partie convert --to csv --fields White,ply,san,clock,spent,eval game.pgn >actual
    holds actual White,ply,san,clock,spent,eval Tal,1,e4,60,0,0.3 Tal,2,c5,60,0, Tal,3,Nf3,55,6,
'

check '--ply chooses the rows, and may ask for the start' '
    partie convert --to csv --fields ply,turn --ply ..1 --no-header game.pgn >actual
    holds actual 0,white 1,black
    prints Nf3 partie convert --fields san --ply last --no-header game.pgn
    exits 2 partie convert --fields White --ply 1 game.pgn
'

check 'JSON rows keep numbers, truth and missing values apart from text' '
    prints "{\"White\":\"Tal\",\"WhiteElo\":2600,\"setup\":false,\"year\":null}" \
        partie convert --to json --fields White,WhiteElo,setup,year game.pgn
'

check 'a notation is refused where it would change nothing' '
    exits 2 partie convert --fields moves --notation uci game.pgn 2>errors
    contains errors "--notation needs"
    exits 2 partie grep --to uci --to-lang de game.pgn 2>errors
    contains errors "--to-lang needs"
'

check 'a line of EPD has a row for its position, and a game with no moves has none' '
    printf "%s\n" "4k3/8/8/8/8/8/8/4K2R w K -" "4k3/p7/8/8/8/8/8/4K3 b - -" >suite.epd
    partie convert --to csv --fields ply,turn,material --no-header suite.epd >actual
    holds actual "0,white,KR v K" "0,black,K v KP"
    partie stats --to csv --by turn --no-header suite.epd | cut -d , -f 1,2 >actual
    holds actual black,1 white,1
    echo "[White \"A\"] 1-0" | prints ply partie convert --fields ply
'

check 'a table of no games has its header' '
    prints Event,Site,date,Round,White,Black,result,WhiteElo,BlackElo,ECO,plies partie convert --to csv
'

check 'awkward names stay text' '
    printf "[White \"=1+1\"]\n[Black \"a\\\\\"b,\tc\033[0m\"]\n*\n" >awkward.pgn
    partie convert --to csv --fields White,Black --no-header awkward.pgn >actual
    printf "\047=1+1,\"a\"\"b,\tc\033[0m\"\n" | same actual
    partie convert --to table --fields Black --no-header awkward.pgn >actual
    holds actual "a\"b,\\tc\\x1b[0m"
'

check '--comment adds values to each move, or to the end' '
    partie convert --strip clocks,tags --comment ply,piece game.pgn >actual
    holds actual "1. e4 {[%eval 0.3]} {1, P} 1... c5 {2, P} (1... e5) 2. Nf3 {3, N} *" ""
    partie convert --strip comments,variations,tags --comment eco game.pgn >actual
    holds actual "1. e4 c5 2. Nf3 {B27} *" ""
'

check 'numbers, checks and the result can be left out, and comments and tags rearranged' '
    echo "[ECO \"A00\"] 1. f3 {weak} e5 2. g4 Qh4# 0-1" >mate.pgn
    partie convert --strip tags,numbers,checks,result --comment-lines mate.pgn >actual
    holds actual f3 "{weak}" "e5 g4 Qh4" ""
    partie convert --tag-order ECO,Absent,Result mate.pgn | head -n 3 >actual
    holds actual "[ECO \"A00\"]" "[Result \"0-1\"]" "[Event \"?\"]"
'

check 'each line of the table of openings is legal, and names its own position' '
    tail -n +2 "$top/data/openings.tsv" >rows
    cut -f 3 rows | sed "s/.*/[Event \"?\"]\n& *\n/" >lines.pgn
    partie check --strict lines.pgn
    partie convert --fields eco,opening --no-header lines.pgn >actual
    cut -f 1,2 rows | same actual
'

check 'the table has all 500 codes' '
    tail -n +2 "$top/data/openings.tsv" | cut -f 1 | sort -u >actual
    for letter in A B C D E; do seq -f "$letter%02g" 0 99; done | same actual
'

check '--openings reads TSV and PGN, and the last position with a name counts' '
    printf "eco\tname\tpgn\nX1\tFirst\t1. e4\nX2\tSecond\t1.Nf3 c5 2.e4\n" >table.tsv
    prints "X2${tab}Second" partie convert --openings table.tsv --fields eco,opening --no-header game.pgn
    printf "{About}\n\n[ECO \"X3\"]\n[Opening \"Third\"]\n[Variation \"Side\"]\n\n1. e4 c5 *\n" >table.pgn
    prints "X3${tab}Third: Side" \
        partie convert --openings table.pgn --fields eco,opening --no-header game.pgn
'

check 'an error in a table of openings is reported with its line' '
    printf "A00\tGood\t1. a3\nA00\tBad\t1. a5\n" >bad.tsv
    exits 2 partie convert --openings bad.tsv --fields eco game.pgn 2>errors
    contains errors "bad.tsv:2: \"a5\" is not a legal move there"
'

check_shared 'the codes agree with those of Lichess on 85% of real games' '
    partie grep -q -m 4000 --sample 0.2 "$shared/corpus/bench/otb.pgn.zst" -o real.pgn
    partie convert -q --fields eco real.pgn >ours
    cat "$shared"/corpus/eco/*.tsv | partie convert -q --openings - --fields eco real.pgn >theirs
    [ "$(paste ours theirs | awk "\$1 == \$2" | wc -l)" -ge 3400 ]
'

check 'the manual has just the fields and functions that there are' '
    partie convert --list-fields | sed -n "s/^  \([a-z_]*\).*/\1/p" | sort >expected
    { sed -n "/^\.Sh FIELDS OF A GAME/,/^\.Sh PATTERNS/p" "$top/man/partie-fields.7" &&
        cat "$top/man/partie-search.7"; } |
        awk "/^\.It Cm / { for (i = 3; i <= NF; i += 2) print \$i }
            /^\.It Fn / { for (i = 2; i < NF; i++) if (\$i == \"Fn\") print \$(i + 1) }" |
        sort | same expected
    contains expected opposite_bishops
'

check 'a table of openings may be in several files' '
    printf "X01\tKing\t1. e4\n" >a.tsv && printf "X02\tQueen\t1. d4\n" >b.tsv
    printf "1. e4 *\n\n1. d4 *\n" |
        partie convert --openings a.tsv --openings b.tsv --to tsv --no-header --fields opening >names
    holds names King Queen
'

finish
