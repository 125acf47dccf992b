#!/bin/sh
. "$(dirname "$0")/lib.sh"
. "$top/tests/cli/curate-lib.sh"

# tags COMMAND...: leaves the tags that COMMAND prints in "tags", as NAME=VALUE, and all in "out".
tags() {
    "$@" >out && sed -n 's/^\[\([^ ]*\) "\(.*\)"\]$/\1=\2/p' out >tags
}

check 'tags are set, defaulted, renamed and removed, and the moves stay as written' '
    game 1 A B "1.e4   Ke7 { so } *" "Site=?" Event=Old Round=3 Elo=9 >in
    tags partie tag --set "Event=a \"b\" \\" --default Site=Oslo --default Round=1 --remove Id \
        --rename Elo=WhiteElo --rename White=Black --rename Black=White in
    holds tags "Event=a \\\"b\\\" \\\\" Site=Oslo Round=3 White=B Black=A WhiteElo=9
    contains out "1.e4   Ke7 { so } *"
'

check 'the tags that the moves depend on cannot be lost' '
    fen="4k3/8/8/8/8/8/P7/4K3 w - - 0 1"
    { game 1 A B "1. a3 *" "FEN=$fen" Variant=shatranj; game 2 C D "*" Variant=Standard; } >in
    tags partie tag --keep White in
    holds tags White=A "FEN=$fen" SetUp=1 Variant=shatranj White=C
    exits 2 partie tag --remove FEN in
    exits 2 partie tag --set Variant=chess in
    exits 2 partie tag --rename Id=FEN in
'

check 'names and values that would break the file are refused' '
    exits 2 partie tag --set "A B=c"
    exits 2 partie tag --set Event
    exits 2 partie tag --set "Event=a
b"
    exits 2 partie tag --set Result=won
    exits 2 partie tag --compute "plies + 1"
'

check 'a new result is also the closing one' '
    game 1 A B "1. e4 {why} *" | partie tag --set Result=0-1 >out
    contains out "[Result \"0-1\"]"
    contains out "1. e4 {why} 0-1"
'

check 'the opening, the number of plies and the result come from the moves' '
    game 1 A B "1. Nf3 c5 2. e4 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6 6. Rb1 1-0" ECO=A00 >in
    partie tag --add eco in >out
    contains out "[ECO \"B90\"]"
    contains out Najdorf
    game 1 A B "1. f3 e5 2. g4 Qh4# *" >in
    tags partie tag --add plycount,result --compute Ending=ending in
    holds tags White=A Black=B Result=0-1 Ending=checkmate Id=1 PlyCount=4
    contains out "Qh4# 0-1"
'

check 'dates are normalised only where nothing is lost' '
    while IFS="|" read -r old new; do
        game 1 A B "*" "EventDate=$old" | partie tag --normalize >out
        contains out "[EventDate \"$new\"]"
    done <<EOF
2021-3-9|2021.03.09
9.3.2021|2021.03.09
20210309|2021.03.09
2021|2021.??.??
2021.00.00|2021.??.??
?|????.??.??
03/09/2021|03/09/2021
March 2021|March 2021
19??.??.??|19??.??.??
2021.02.30|2021.02.30
EOF
'

check 'spaces and results are normalised, and the roster is filled' '
    game 1 "  Tal,   M " B "1. e4 ½-½" Result=½-½ >in
    tags partie tag --normalize in
    holds tags "Event=?" "Site=?" "Date=????.??.??" "Round=?" "White=Tal, M" Black=B \
        Result=1/2-1/2 Id=1
    contains out "1. e4 1/2-1/2"
'

check 'a map replaces whole names of players, once' '
    printf "# ours\r\nTal\tTal, Mikhail\r\n\r\nM\374ller\tTal\r\n" >map
    game 1 Tal Müller "*" Event=Tal >in
    tags partie tag --map map in
    holds tags Event=Tal "White=Tal, Mikhail" Black=Tal Id=1
    tags partie tag --map map --map-tags Event in
    holds tags "Event=Tal, Mikhail" White=Tal Black=Müller Id=1
'

check 'a fault in a map is named by its line' '
    printf "a\tb\nc d\n" >map
    exits 2 partie tag --map map 2>err
    contains err "map:2: "
    printf "a\tb\na\tb\na\tc\n" >map
    exits 2 partie tag --map map 2>err
    contains err "map:3: "
'

check 'old encodings and line ends become UTF-8 and line feeds' '
    printf "[White \"\311\"]\r\r1. e4 ;\351\re5 *\r" | partie tag >out
    holds out "[White \"É\"]" "" "1. e4 ;é" "e5 *" ""
'

check_shared 'with no change asked, odd but sound files keep all that they say' '
    set --
    for file in "$shared"/cases/*.pgn; do
        if partie check "$file" >/dev/null 2>&1; then set -- "$@" "$file"; fi
    done
    partie convert -q "$@" >all
    partie tag -q "$@" | partie convert -q | same all
'

finish
