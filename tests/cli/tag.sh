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

check 'names that look the same match, and names that match nothing are reported' '
    printf "Our names\nGames;NEW;Old\n3;Maxime;Vachier–Lagrave,\302\240M\n" >map
    printf ";;\n1;Albéric;O\342\200\231Kelly\n0;Nobody;Nemo\n2;Richard;Réti\n" >>map
    game 1 "Vachier-Lagrave,  M" "$(printf "O\047Kelly")" "*" Annotator="$(printf "Re\314\201ti")" >in
    tags partie tag --map map --map-tags White,Black,Annotator in 2>err
    holds tags White=Maxime Black=Albéric Annotator=Richard Id=1
    holds err "partie-tag: map:6: no game has the name \"Nemo\""
'

check 'a first line of a map that is taken for a title is reported' '
    printf "A  Anna\nB\tBoris\n" >map
    game 1 A B "*" | partie tag --map map >out 2>err
    contains err "map:1: "
    echo "A  Anna" >map
    exits 2 partie tag --map map 2>err
'

check 'tables are read in the encoding of the games' '
    printf "Tal\t\322\340\353\374\n" >map
    printf "name,moves\n\304\345\341\376\362,1. e4\n" >table
    game 1 Tal B "1. e4 *" >in
    tags partie tag --encoding CP1251 --map map --openings table --add eco in
    holds tags White=Таль Black=B Id=1 Opening=Дебют
'

check 'a table of openings may have a title, any separator and any order of columns' '
    game 1 A B "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. O-O *" >in
    moves="1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4."
    printf "[draft] My openings\n\nMoves;ECO;Opening\n$moves 0–0 *;C42;Mine, quiet\n" >a
    printf "Openings,,\nC42,\"Mine, quiet\",$moves\302\240O-O,9\n" >b
    for table in a b; do
        tags partie tag --add eco --openings $table in
        holds tags White=A Black=B ECO=C42 Id=1 "Opening=Mine, quiet"
    done
    printf "C42,Mine,1. e5\nC20,Other,1. e4\n" >c
    exits 2 partie tag --add eco --openings c in 2>err
    contains err "c:1: "
'

check 'a table of FENs reads like a list of them, as input and for --positions' '
    one="rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1"
    two="4k3/8/8/8/8/8/4P3/4K3 b - - 3 41"
    printf "Id,FEN,Url\n7,%s,https://a.b/c/d/e/f\n,,\n8,%s,\n" "$one" "$two" >a
    printf "Endings, 2021\n\n\"%s\";\"x\"\n\"%s\";1\n" "$one" "$two" >b
    printf "%s\t0.35\te7e5\n%s\t-4.1\n" "$one" "$two" >c
    printf "%s\n" "$one" "$two" | tr " " , >d
    { game 1 A B "1. e4 *"; game 2 A B "1. d4 *"; } >in
    for table in a b c d; do
        partie convert --to fen $table >out
        holds out "$one" "$two"
        gives 1 partie grep --positions $table in
    done
    partie convert --to tsv --no-header --fields Columns c >out
    holds out "0.35, e7e5" -4.1
    printf "Name;Moves\nQueen pawn;1. d4\n" >e
    gives 2 partie grep --positions e in
'

check 'irregular results stay, and can be set' '
    game 1 A B "1. f3 e5 2. g4 Qh4# *" Result=0-1/2 >in
    tags partie tag --add result --default Result=1-0 in
    holds tags White=A Black=B Result=0-1/2 Id=1
    game 1 A B "1. e4 1-0" >in
    tags partie tag --set Result=1/2-0 in
    holds tags White=A Black=B Result=1/2-0 Id=1
'

check 'an option that changes nothing is reported' '
    printf "A00\tX\t1. a3\n" >table
    game 1 A B "*" | partie tag --remove Id,whiteelo --openings table >out 2>err
    contains err "--remove: no game has the tag whiteelo"
    contains err "--openings has no effect"
    lacks err "tag Id"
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

check 'a number in an unnamed column, or a missing value, does not become a name' '
    game 1 Adams B "*" >in
    for table in "Bird;Bird, H;3|Adams;7;Adams, M" "Joueur;Elo;Nom|Adams;2.700;Adams, M" \
        "Nr;Alt;Neu|1;Adams;Adams, M" "old;new|Adams;#REF!" "old,new|Adams,NA" "old;new|Adams;#NV"; do
        echo "$table" | tr "|" "\n" >map
        exits 2 partie tag --map map in 2>messages
        contains messages map:2:
    done
    echo "Adams;7" >map
    partie tag --map map in >out
    contains out "[White \"7\"]"
'

finish
