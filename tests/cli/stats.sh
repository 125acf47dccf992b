#!/bin/sh
# partie-stats: the summary, groups, and the reports on players, openings and the board.
. "$(dirname "$0")/lib.sh"
. "$top/tests/cli/stats-lib.sh"

{
    game Anna Boris 1-0 '1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#' \
        Date 2001.05.02 WhiteElo 2000 BlackElo 1800
    game Boris Anna 0-1 '1. f3 e5 2. g4 Qh4#' Date '2003.??.??' WhiteElo 1800 BlackElo 2020
    game Anna Clara 1/2-1/2 '1. e4 c5' Date 2001.07.?? WhiteElo 2010 BlackElo '?'
    game Clara '?' '*' '1. e4 c5 2. Nf3'
} >club.pgn

check 'the summary has the totals' '
    partie-stats club.pgn | sed -n "s/^totals$tab//p" | cut -f 1,2 | tr "\t" " " >actual
    holds actual "games 4" "players 3" "score 50.0" "plies 16" "mean_plies 4.0" \
        "median_plies 3.5" "max_plies 7" "dated 3" "first_date 2001-05-02" "last_date 2003" \
        "ratings 5" "mean_elo 1926" "min_elo 1800" "max_elo 2020"
'

check 'the summary divides the games in every way, under one header' '
    partie-stats --to csv --limit 1 club.pgn | grep -v ^totals >actual
    same actual <<EOF
section,name,value,share,score
results,1-0,1,25.0,
results,1/2-1/2,1,25.0,
results,0-1,1,25.0,
results,*,1,25.0,
moves,0-9,4,100.0,50.0
dates,2001,2,66.7,75.0
dates,2002,0,0.0,
dates,2003,1,33.3,0.0
ratings,1800-1849,2,40.0,0.0
ratings,1850-1899,0,0.0,
ratings,1900-1949,0,0.0,
ratings,1950-1999,0,0.0,
ratings,2000-2049,3,60.0,83.3
endings,checkmate,2,50.0,50.0
endings,agreement,1,25.0,50.0
endings,unfinished,1,25.0,
players,Anna,3,75.0,83.3
openings,Sicilian Defence,2,50.0,50.0
EOF
'

check 'dates are binned by day, by month or by years, as their span needs' '
    dates() {
        for date; do game A B "*" "" Date "$date"; done | partie-stats |
            awk "/^dates/ { printf \"%s:%s \", \$2, \$3 } END { print \"\" }"
    }
    prints "2020-03-01:1 2020-03-02:0 2020-03-03:1 " dates 2020.03.01 2020.03.03
    prints "2019-12:1 2020-01:1 " dates 2019.12.31 2020.01.01
    dates 1851.06.21 2020.01.01 >actual
    contains actual "1840-1859:1 1860-1879:0"
    contains actual "2020-2039:1"
'

check 'on a terminal the summary has bars, and a name cannot steer it' '
    game "$(printf "A\033[2J")" B 1-0 "1. e4" | partie-stats --to table >actual
    contains actual "games    1; White scores 100.0%"
    contains actual "100.0         ████████████████████"
    lacks actual "$(printf "\033")"
'

check 'groups come in the order of their keys, the missing last' '
    table --by year club.pgn <<EOF
year,games,white,draws,black,score,elo
2001,2,1,1,0,75.0,1900
2003,1,0,0,1,0.0,1910
,1,0,0,0,,
EOF
'

check 'JSON is an object a line, with null for what is missing' '
    partie-stats --by White,decade="bin(year, 10)" --white Clara --to json club.pgn >actual
    same actual <<EOF
{"White":"Clara","decade":null,"games":1,"white":0,"draws":0,"black":0,"score":null,"elo":null}
EOF
'

check 'rows can be ordered, limited and thinned out' '
    printf "%s\n" Boris Anna Clara | columns White --by White -k score club.pgn
    printf "%s\n" Clara Boris Anna | columns White --by White -k games,White:r club.pgn
    echo ,2 | columns Round,games --by Round --player Boris club.pgn
    echo Anna | columns White --by White --min-games 2 club.pgn
    echo 3 | columns games --by san -e "ply == 1" --limit 1 club.pgn
    printf "%s\n" 2 1 1 | columns games --by "bin(year, 2)" -k "bin(year, 2)" club.pgn
'

check 'a key that is named like a measure is renamed' '
    partie-stats --by elo club.pgn | head -n 1 | tr "\t" " " >actual
    holds actual "by_elo games white draws black score elo"
'

check 'with a field of plies, a game counts once for each value' '
    printf "%s\n" B,1 N,2 P,4 Q,2 | columns piece,games --by piece club.pgn
'

check 'players have scores by colour, and a performance against the rated' '
    table --report players club.pgn <<EOF
player,games,wins,draws,losses,score,white_games,white_score,black_games,black_score,elo,opponent_elo,performance
Anna,3,2,1,0,83.3,2,75.0,1,100.0,2010,1800,2600
Boris,2,0,0,2,0.0,1,0.0,1,0.0,1800,2010,1210
Clara,2,0,1,0,50.0,1,,1,50.0,,2010,2010
,1,0,0,0,,0,,1,,,,
EOF
'

check 'openings are named from the moves' '
    { game A B 1-0 "1. e4 c5" ECO A00 && game A B 0-1 "1. e4 c5" && game A B 1-0 ""; } >in.pgn
    table --report openings in.pgn <<EOF
eco,opening,games,white,draws,black,score,elo,share
B20,Sicilian Defence,2,1,0,1,50.0,,66.7
,,1,1,0,0,100.0,,33.3
EOF
'

{
    game A B 1-0 '1. Ra8#' FEN '6k1/8/6K1/8/8/8/8/R7 w - - 0 1'
    game A B 1/2-1/2 '1... Rb7 2. Ra2 Rb1+ 3. Kd2 Rb2+ 4. Rxb2 Bxb2' \
        FEN '1r2k3/8/5b2/8/8/8/8/R3K3 b - - 0 1'
} >endings.pgn

check 'endings speak for the stronger side, and pass over the middle of an exchange' '
    table --report endings endings.pgn <<EOF
material,games,wins,draws,losses,score,ended,mates,plies
KB v K,1,0,1,0,50.0,1,0,0.0
KBP* v KP*,1,0,1,0,50.0,1,0,0.0
KR v K,1,1,0,0,100.0,1,1,1.0
KRB v KR,1,0,1,0,50.0,0,0,6.0
KRBP* v KRP*,1,0,1,0,50.0,0,0,6.0
KRP* v KP*,1,1,0,0,100.0,1,1,1.0
EOF
    partie-stats --report endings --for 1 endings.pgn >actual
    contains actual "KR v KB${tab}1"
    printf "%s\n" "KRB v KR" "KRBP* v KRP*" | columns material --report endings --for 3 endings.pgn
'

check 'each balance of material is found, for whichever colour has it' '
    while read -r result black white; do
        game A B "$result" "1. Kg1 Kg8 2. Kh1 Kh8 3. Kg1" \
            FEN "7k/5ppp/$black/8/8/$white/5PPP/7K w - - 0 1"
    done >in.pgn <<EOF
1-0 rr6 Q7
0-1 q7 RR6
0-1 q7 NNB5
1-0 rr6 NNB5
1-0 rpp5 NB6
1-0 rp6 NB6
0-1 n7 PPP5
1/2-1/2 nb6 2BB4
1-0 n7 2B5
1-0 b7 R7
0-1 bp6 R7
0-1 npp5 R7
1-0 rp6 R7
1-0 q7 R7
EOF
    columns balance,games,score --report material in.pgn <<EOF
queen v two rooks,2,100.0
three minor pieces v queen,1,0.0
three minor pieces v two rooks,1,100.0
two minor pieces v rook and two pawns,1,100.0
two minor pieces v rook and pawn,1,100.0
minor piece v three pawns,1,100.0
bishop pair,1,50.0
bishop v knight,1,100.0
exchange,1,100.0
exchange v pawn,1,0.0
exchange v two pawns,1,0.0
extra pawn,1,0.0
EOF
    columns games --report material --for 7 --min-games 1 in.pgn </dev/null
'

check 'phases have their lengths, results and times' '
    {
        game A B 1-0 "1. e4 {[%emt 0:00:02]} e5 {[%emt 0:00:04]}"
        game A B 0-1 "1. d4"
        game A B 1-0 "1. Ra8# {[%emt 0:00:18]}" FEN "6k1/8/6K1/8/8/8/8/R7 w - - 0 1"
    } >in.pgn
    table --report phases in.pgn <<EOF
phase,games,plies,ended,white,draws,black,score,timed,seconds,move_seconds,time_share
opening,2,1.5,2,1,0,1,50.0,1,6.0,3.00,25.0
middlegame,0,,0,0,0,0,,0,,,0.0
endgame,1,1.0,1,1,0,0,100.0,1,18.0,18.00,75.0
EOF
'

check 'squares count where a piece lands, and where a king is mated' '
    {
        game A B "*" "1. O-O d5 2. exd6" FEN "4k3/3p4/8/4P3/8/8/8/4K2R w K - 0 1"
        game A B 0-1 "1. f3 e5 2. g4 Qh4#"
    } | partie-stats --report squares --to csv | grep -v ",0,0,0,0,0" >actual
    holds actual square,moves,white_moves,black_moves,captures,mates e1,0,0,0,0,1 g1,1,1,0,0,0 \
        f3,1,1,0,0,0 g4,1,1,0,0,0 h4,1,0,1,0,0 d5,1,0,1,0,0 e5,1,0,1,0,0 d6,1,1,0,1,0
    partie-stats --report squares --to table club.pgn >actual
    contains actual "4  0  0  1  0  3  0  1  1"
'

check 'no games, and games of which nothing is known, give tables without NaN' '
    : >empty.pgn
    echo "1. e4 *" | sed "1i[Event \"?\"]" >bare.pgn
    for report in $(reports) mistakes ratings; do
        for format in table tsv markdown html; do
            for input in empty.pgn bare.pgn; do
                partie-stats --report "$report" --to "$format" "$input" >actual
                test -s actual
                exits 1 grep -iwE "nan|inf" actual
            done
        done
    done
'

check 'a broken game is reported and counts nowhere, if its moves are needed' '
    { cat club.pgn && game Dora Emil 1-0 "1. e4 e4"; } >in.pgn
    partie-stats club.pgn >expected
    exits 3 partie-stats in.pgn >actual 2>err
    cmp expected actual
    contains err illegal
    exits 3 partie-stats --by White,plies in.pgn >actual
    lacks actual Dora
    partie-stats --by White in.pgn >actual
    contains actual Dora
'

check 'an unreadable input gives no report' '
    refused absent.pgn club.pgn absent.pgn
'

check 'options that make no sense are refused before any input is read' '
    refused "did you mean '"'games'"'" --by year -k gmes absent.pgn
    refused "--by: " --by yeer absent.pgn
    refused "exclude each other" --by year --report players absent.pgn
    refused "need --by or --report" --min-games 3 absent.pgn
    refused "no column of games" --report squares --min-games 3 absent.pgn
    refused "needs --report match" --sprt 0,5 absent.pgn
    refused "needs --report crosstable" --report match --points 3,1,0 absent.pgn
'

check_shared 'the results of real games are those of their Result tags' '
    twic=$shared/corpus/real/twic.pgn
    partie-stats "$twic" >summary
    for result in 1-0 1/2-1/2 0-1; do
        contains summary "results$tab$result$tab$(grep -cF "[Result \"$result\"]" "$twic")$tab"
    done
'

finish
