# The games that the tests of partie-query ask about. Sourced after lib.sh.

# game WHITE WHITE-ELO BLACK BLACK-ELO DATE RESULT MOVES [TAGS]
game() {
    printf '[White "%s"]\n[WhiteElo "%s"]\n[Black "%s"]\n[BlackElo "%s"]\n' "$1" "$2" "$3" "$4"
    printf '[Date "%s"]\n[Result "%s"]%s\n\n%s %s\n\n' "$5" "$6" "${8-}" "$7" "$6"
}

# rows FILE [ROW...]: as holds, with spaces for the tabs, and a dot for an empty cell.
rows() {
    rows_file=$1
    shift
    awk -F '\t' '{ for (i = 1; i <= NF; i++) if ($i == "") $i = "."; $1 = $1; print }' \
        "$rows_file" >rows
    holds rows "$@"
}

ending='4k3/8/8/8/8/2r5/3B4/4K2R w K - 0 1'

{
    game Anna 2600 Boris 2400 2010.05.01 1-0 '1. e4 e5 2. Nf3 {The usual.} Nc6 3. Bc4 Bc5 4. O-O'
    game Boris 2401 Anna 2600 2016.??.?? 1/2-1/2 '1. e4 c5 2. Nf3'
    game Clara '?' Anna 2550 2020.01.02 0-1 '1. Nf3 e5 2. e4 Nf6'
    game Anna 2500 Clara '?' '????.??.??' '*' '1. e4 e5'
} >first.pgn
{
    game Boris 2300 Clara 2200 1999.01.01 1-0 '1. d4 d5'
    game Clara 2100 Boris 2300 2001.01.01 0-1 '1. Nf3 Nf6 2. Ng1 Ng8 3. c4 c5'
    game Dora '?' Emil '?' 1900.01.01 1/2-1/2 '1. O-O Rc2' "[FEN \"$ending\"]"
    game Said '?' Yahya '?' 0920.01.01 1-0 '1. e3 e6' '[Variant "shatranj"]'
} >second.pgn

partie index -q games.db first.pgn second.pgn >/dev/null
