#!/bin/sh
# partie-stats: crosstables and matches. The expected standings were worked out from the rules.
. "$(dirname "$0")/lib.sh"
. "$top/tests/cli/stats-lib.sh"

# event NAME: turns lines of ROUND WHITE BLACK RESULT into games.
event() {
    while read -r round white black result; do
        game "$white" "$black" "$result" '' Event "$1" Round "$round"
    done
}

event Quad >quad.pgn <<EOF
1 Anna Dora 1-0
1 Boris Clara 1/2-1/2
2 Dora Clara 0-1
2 Anna Boris 0-1
3 Boris Dora 1/2-1/2
3 Clara Anna 0-1
EOF

event Open >open.pgn <<EOF
1.1 A B 1-0
1.2 C D 1/2-1/2
1.3 E BYE 1-0
2.1 E A 0-1
2.2 B C +/-
2.3 D spielfrei 1-0
3.1 A D 1/2-1/2
3.2 C E 1-0
3.3 bye B 0-1
EOF

check 'a round robin has a column for each player, and Sonneborn-Berger decides' '
    table --report crosstable quad.pgn <<EOF
event,no,rank,player,elo,performance,games,wins,draws,losses,points,sonneborn_berger,buchholz,1,2,3,4
Quad,1,1,Boris,,,3,1,2,0,2,3,4,x,1,½,½
Quad,2,2,Anna,,,3,2,0,1,2,2,4,0,x,1,1
Quad,3,3,Clara,,,3,1,1,1,1.5,1.5,4.5,½,0,x,1
Quad,4,4,Dora,,,3,0,1,2,0.5,1,5.5,½,0,0,x
EOF
'

check 'a Swiss has a column for each round, and knows byes and forfeits' '
    table --report crosstable open.pgn <<EOF
event,no,rank,player,elo,performance,games,wins,draws,losses,points,sonneborn_berger,buchholz,1,2,3
Open,1,1,A,,,3,2,1,0,2.5,4,5,3w1,5b1,2w½
Open,2,2,D,,,2,0,2,0,2,3.5,5.5,4b½,bye1,1b½
Open,3,3,B,,,1,0,0,1,2,3,5.5,1b0,4w+,bye1
Open,4,4,C,,,2,1,1,0,1.5,2,4.5,2w½,3b-,5w1
Open,5,5,E,,,2,0,0,2,1,1,5,bye1,1w0,4b0
EOF
'

check 'tie-breaks, points and the system can be chosen' '
    printf "%s\n" 1,Anna 2,Boris |
        columns rank,player --report crosstable --limit 2 --tiebreak wins quad.pgn
    printf "%s\n" 1,Anna 1,Boris 3,Clara |
        columns rank,player --report crosstable --limit 3 --tiebreak buchholz quad.pgn
    printf "%s\n" Boris,1 Anna,0 |
        columns player,direct --report crosstable --limit 2 --tiebreak direct,wins quad.pgn
    printf "%s\n" Anna,6 Boris,5 Clara,4 Dora,1 |
        columns player,points --report crosstable --points 3,1,0 quad.pgn
    echo 3w½,2b1,4w½ | columns 1,2,3 --report crosstable --limit 1 --system swiss quad.pgn
    printf "%s\n" A,4,2,5.5 D,4,1.5,4 B,4,1.5,3 C,3,1,2.5 E,4,1.5,3 |
        columns player,buchholz_cut1,buchholz_median,progressive --report crosstable \
            --tiebreak buchholz-cut1,buchholz-median,progressive open.pgn
    refused "named twice" --report crosstable --tiebreak wins,wins quad.pgn
    refused "falling order" --report crosstable --points 0,1,3 quad.pgn
'

# swiss DATE: three rounds with every kind of unplayed round. F leaves after one round, B after two.
swiss() {
    while IFS=, read -r round white black result; do
        game "$white" "$black" "$result" '' Event Swiss Round "$round" Date "$1"
    done <<EOF
1,A,B,1-0
1,C,D,1-0
1,E,F,1/2-1/2
2,C,A,0-1
2,E,B,+/-
2,D,Half-point bye,1/2-0
3,(BYE),A,0-1
3,D,E,1-0
3,C,bye,0-0
EOF
}

check 'unplayed rounds count in the tie-breaks of a Swiss as article 16 of C.07 says' '
    swiss 2026.02.28 >in.pgn
    columns player,games,points,buchholz,buchholz_cut1,sonneborn_berger,2,3 \
        --report crosstable --tiebreak buchholz-cut1 -k player in.pgn <<EOF
A,2,3,5,4.5,5,4b1,bye1
B,1,0,3,3,0,3b-,
C,2,1,5.5,4.5,1.5,1w0,bye0
D,2,1.5,4.5,3,2.25,bye½,3w1
E,2,1.5,4.5,3,2.25,6w+,2b0
F,1,0.5,2.5,2,0.75,,
EOF
'

check 'since March 2026 the points of a dummy opponent are limited' '
    swiss 2026.03.01 >in.pgn
    printf "%s\n" 3.5 3 5.5 4.5 3.5 2.5 | columns buchholz --report crosstable -k player in.pgn
'

check 'a loss by forfeit and a zero-point bye do not earn the points for a loss' '
    swiss 2024.01.01 >in.pgn
    printf "%s\n" 9 1 4 6 6 2 | columns points --report crosstable --points 3,2,1 -k player in.pgn
'

check 'in a round robin a forfeit counts in the tie-breaks, and a bye does not' '
    printf "%s\n" "1 A B +/-" "1 C bye 0-0" "2 B C 1-0" "3 C A 1/2-1/2" | event Three >in.pgn
    printf "%s\n" A,1.25,1 B,0.5,1.5 C,0.75,1.5 |
        columns player,sonneborn_berger,buchholz_cut1 --report crosstable \
            --tiebreak buchholz-cut1 in.pgn
'

check 'a game against an unknown player is a game, and a record with one name is a bye' '
    { game A "?" 1-0 "1. e4 e5" Round 1 && game A "" 1-0 "" Round 2; } >in.pgn
    echo "1,2,?w1,bye1" | columns games,points,1,2 --report crosstable --system swiss in.pgn
    game A "?" 1-0 "" FEN "6k1/8/6K1/8/8/8/8/R7 w - - 0 1" >>in.pgn
    echo A,2 | columns player,games --report players --limit 1 in.pgn
'

# tables DATE:ROUND:WHITE:BLACK[:SITE]...: prints the name of each crosstable and its number of
# games. The Event is $event_name, or else Cup.
tables() {
    printf '%s\n' "$@" | while IFS=: read -r date round white black site; do
        game "$white" "$black" 1-0 '' Event "${event_name:-Cup}" Round "$round" Date "$date" Site "$site"
    done >cup.pgn
    partie-stats --report crosstable --no-header cup.pgn >whole
    awk -F '\t' '
        !($1 in games) { order[++n] = $1 }
        { games[$1] += $7 }
        END {
            for (i = 1; i <= n; i++)
                printf "%s=%d%s", order[i], games[order[i]] / 2, i < n ? " " : "\n"
        }' whole
}

check 'an event that is held again has a table for each time' '
    prints "Cup (1995)=1 Cup (1996)=1" tables 1996.05.01:4:A:C 1995.05.01:3:A:B
    prints "Cup (2018)=3 Cup (2019)=1" \
        tables 2018.06.10:1:A:B 2018.09.10:2:A:C 2018.12.20:3:B:C 2019.01.10:1:C:A
    prints "Cup (2018/2019)=2 Cup (2019/2020)=2" \
        tables 2018.12.30:1:A:B 2019.01.02:2:A:C 2019.12.30:1:D:E 2020.01.02:2:D:A
    prints "Cup (2024-03-05)=2 Cup (2024-03-12)=1" \
        tables 2024.03.05:1:A:B 2024.03.05:2:A:C 2024.03.12:1:C:A
    prints "Cup (1895)=1 Cup (1896)=1" tables "1895.??.??:?:A:B" "1896.??.??:?:A:B"
    prints "Cup (2018/2019)=3 Cup (2019)=2" tables "2018.09.01:?:A:B" "2018.12.20:?:A:C" \
        "2019.04.01:?:B:C" "2019.08.25:?:A:B" "2019.10.01:?:A:C"
    prints "Cup (no date)=1 Cup (2018)=2 Cup (2019)=1" \
        tables "?:2:A:B" 2018.03.01:1:A:B "2018.??.??:2:A:B" 2019.03.01:1:A:B
'

check 'New Year, a postponed game, a long break and a missing date do not split a tournament' '
    prints Cup=3 tables 2018.10.06:1:A:B 2019.01.12:2:A:C 2019.04.06:3:B:C
    prints Cup=4 tables 2018.10.06:1:A:B 2018.10.13:2:A:C 2018.10.13:2:B:D 2019.02.01:1:C:D
    prints Cup=3 tables 2020.03.24:6:A:B 2020.03.25:7:A:C 2021.04.19:8:B:C
    prints Cup=2 tables 2018.04.15:2:A:B 2018.10.27:8:A:C
    prints Cup=3 tables 2001.11.03:5.1:C:D 2001.11.27:1.1:A:B 2001.11.28:1.2:B:A
    prints Cup=2 tables "1895.??.??:1:A:B" "1896.??.??:2:B:A"
    prints Cup=3 tables 2018.10.06:1:A:B "?:2:A:C" "2018.??.??:3:B:C"
    prints Cup=4 tables 2023.08.01:1.1:A:B 2023.08.02:1.2:B:A 2023.08.03:2.1:A:C 2023.08.04:2.2:C:A
'

# quad DATE SITE PREFIX: the arguments of tables for three rounds between four players.
quad() {
    for pairing in 1:a:b 1:c:d 2:a:c 2:b:d 3:a:d 3:b:c; do
        echo "$1:$pairing:$2" | sed "s/:\([a-d]\):\([a-d]\):/:$3\1:$3\2:/"
    done
}

check 'tournaments with one name in different towns have a table each' '
    prints "Cup (Biel, 2000-07-24)=6 Cup (Graz, 2000-07-24)=6" \
        tables $(quad 2000.07.24 Biel X) $(quad 2000.07.24 Graz Y)
    prints "Cup (Baku, 1951)=6 Cup (Lvov, 1951)=6" tables $(quad 1951 Baku X) $(quad 1951 Lvov Y)
    prints "Cup (Biel, 2000-07-24)=7 Cup (Graz, 2000-07-24)=7" tables $(quad 2000.07.24 Biel X) \
        $(quad 2000.07.24 Graz Y) "2000.07.24:3:Ye:Xa:Graz AUT" "2000.07.24:3:Xb:Xe:?"
    prints "Cup (Baku, 1951)=6 Cup (Lvov, 1951)=6 Cup (1952)=6 Cup (1953)=6" tables \
        $(quad 1951 Baku X) $(quad 1951 Lvov Y) $(quad 1952 Riga X) $(quad 1953 Kiev Y)
    prints "Cup (Baku, 1951)=10 Cup (Lvov, 1951)=10" \
        tables $(seq -f 1951:%g:A:B:Baku 6 15) $(seq -f 1951:%g:C:D:Lvov 6 15)
    prints "Cup (2000)=6 Cup (2001)=6" tables $(quad 2000.07.24 Biel X) $(quad 2001.07.24 Graz Y)
'

check 'a league, a match that moves, and the links of a server stay in one table' '
    prints Cup=6 tables 2020.10.03:1:A:B:Bonn 2020.10.03:1:C:D:Kiel 2020.11.07:2:A:C:Kiel \
        2020.11.07:2:B:D:Bonn 2020.12.05:3:A:D:Ulm 2020.12.05:3:B:C:Kiel
    prints Cup=4 tables 2020.10.03:1:A:B:Bonn 2020.10.03:1:C:D:Kiel 2020.11.07:5:E:F:Ulm \
        2020.12.05:9:G:H:Jena
    prints "Cup (2000)=7 Cup (2001)=6" \
        tables $(quad 2000.11.27 Delhi X) 2000.12.20:4:Xa:Xb:Tehran $(quad 2001.11.27 Moscow Y)
    prints Cup=2 tables 1990.10.08:1:A:B:York 1990.11.24:2:B:A:Lyon
    prints Cup=2 tables 2024.01.01:-:A:B:https://x.example/1 2024.01.01:-:C:D:https://x.example/2
'

check 'play-off games that return to the round of their match do not split a knockout' '
    prints Cup=5 tables 2013.08.11:1.12:A:B 2013.08.12:2.12:B:A 2013.08.13:1.3:A:B \
        2013.08.13:1.4:B:A 2013.08.14:2.1:A:C
'

check 'a game with a wrong date or round joins the tournament in which it is missing' '
    prints Cup=6 tables $(quad 1966.05.01 Riga X | sed "3s/1966/1996/")
    prints Cup=6 tables $(quad 1966.05.01 Riga X | sed "6s/1966/1965/")
    prints Cup=6 tables 2000.01.01:1:A:B 2000.01.05:2:B:A 2000.01.09:3:A:B 2000.01.13:1:B:A \
        2000.01.17:5:A:B 2000.01.21:6:B:A
'

check 'an event that names its season is one table, unless its rounds repeat' '
    event_name="League 9697"
    prints "$event_name=2" tables "1996.??.??:7:A:B" "1997.??.??:8:C:D"
    prints "$event_name=2" tables "1996.??.??:?:A:B" "1997.??.??:?:C:D"
    event_name="League 2002-3"
    prints "$event_name=3" tables 2002.03.30:15:A:B 2002.10.19:1:C:D 2003.02.08:10:E:F
    event_name="Blitz 2024"
    prints "$event_name (2024-03-05)=2 $event_name (2024-03-12)=1" \
        tables 2024.03.05:1:A:B 2024.03.05:2:A:C 2024.03.12:1:C:A
    event_name="Under 2000"
    prints "$event_name (2018)=1 $event_name (2019)=1" tables 2018.05.01:1:A:B 2019.05.01:1:C:D
'

check 'a comment can say that a game was forfeited, in a file and in a database' '
    game A B 1-0 "{forfeit}" Round 1 >in.pgn
    game A C 1-0 "1. e4 {kampflos}" Round 2 >>in.pgn
    game A D 1-0 "1. e4 {see 2. below} {forfeit}" Round 3 >>in.pgn
    game A E 1-0 "1. e4 e5 2. Nf3 {forfeit}" Round 4 >>in.pgn
    partie-index in.db in.pgn
    for input in in.pgn in.db; do
        echo A,1,4 | columns player,games,points --report crosstable --limit 1 "$input"
    done
'

check 'a bye in another language is not ranked as a player' '
    for word in Libre "No opponent" "(none)" Descansa vrij Riposo Dummy свободен вільний; do
        game A "$word" 1-0 "" Round 1
    done >in.pgn
    echo A,0,9 | columns player,games,points --report crosstable in.pgn
    { game A "Vrij, J" 1-0 "" && game A Dummy 1-0 "1. e4 e5"; } >in.pgn
    printf "%s\n" A Dummy "Vrij, J" | columns player --report crosstable in.pgn
'

check 'a double forfeit and an unfinished game give no points, and a long match is summed up' '
    printf "%s\n" "1 A B -/-" "2 B A *" "3 A B 1-0" | event Short >in.pgn
    printf "%s\n" "A,1,1,x,- * 1" "B,1,0,- * 0,x" |
        columns player,games,points,1,2 --report crosstable in.pgn
    for round in 1 2 3 4 5 6 7; do echo "$round A B 1/2-1/2"; done | event Long >in.pgn
    printf "%s\n" "x,3.5 of 7" "3.5 of 7,x" | columns 1,2 --report crosstable in.pgn
'

check 'the performance is that of the score against the mean rating' '
    for result in 1-0 1-0 1-0 0-1; do
        game A B "$result" "" WhiteElo 2000 BlackElo 2100
    done >in.pgn
    printf "%s\n" 2000,2291 2100,1809 | columns elo,performance --report crosstable in.pgn
'

check 'events share one header in TSV, and have a table each for a reader' '
    partie-stats --report crosstable quad.pgn open.pgn >actual
    awk -F "\t" "{ print \$1, NF }" actual | uniq >shape
    holds shape "event 17" "Open 17" "Quad 17"
    partie-stats --report crosstable --to markdown quad.pgn open.pgn | grep -v "^|" >actual
    holds actual "## Open" "" "" "## Quad" ""
'

# results PLAYER OPPONENT COUNT:POINTS...: games with changing colours, in rounds of their own.
results() {
    awk 'BEGIN {
        split("0-1 1/2-1/2 1-0", text)
        for (i = 3; i < ARGC; i++)
            for (split(ARGV[i], part, ":"); part[1]-- > 0; n++) {
                result = text[1 + 2 * (n % 2 ? 1 - part[2] : part[2])]
                printf "[White \"%s\"]\n[Black \"%s\"]\n[Round \"%d\"]\n[Result \"%s\"]\n\n%s\n\n",
                    ARGV[1 + n % 2], ARGV[2 - n % 2], n + 1, result, result
            }
    }' "$@"
}

check 'a match of +1038 -1037 =1925 gives Elo 0.1 ± 7.8' '
    results new old 1038:1 1037:0 1925:0.5 >in.pgn
    echo new,old,4000,1038,1925,1037,0.1,7.8,50.9,0 |
        columns player,opponent,games,wins,draws,losses,elo,error,los,pairs --report match in.pgn
    partie-stats --report match --to table in.pgn >actual
    contains actual "Elo 0.1 ± 7.8"
'

check 'a match speaks for the first White, or for --player, whose full name wins' '
    results "fish dev" fish 3:1 1:0 >in.pgn
    echo "fish dev,3,190.8" | columns player,wins,elo --report match in.pgn
    echo "fish,1,-190.8" | columns player,wins,elo --report match --player fish in.pgn
    results zed fish 2:1 >>in.pgn
    printf "%s\n" "fish,fish dev" fish,zed |
        columns player,opponent --report match --player fish in.pgn
    partie-stats --report match in.pgn 2>err >/dev/null
    contains err "2 games between other players left out"
'

check 'games are paired by round and opening, in whatever order they come' '
    fen="4k3/p7/8/8/8/8/P7/4K3 w - - 0 1"
    {
        game Z A 1-0 "1. e4 {book} e5 {book} 2. Nf3" Round 1
        game Z A 1-0 "1. d4 {book}" Round 2
        game A Z 1/2-1/2 "" Round 10 FEN "$fen"
        game A Z 0-1 "1. e4 {book} e5 {book} 2. f4" Round 1
        game Z A 0-1 "" Round 9 FEN "$fen"
        game A Z 1-0 "1. c4 {book}" Round 2
        game A Z 1-0 "1. a3" Round 3
        game Z A 1-0 "1. b3" Round 3
        game A Z 1-0 "1. g3 {book}" Round 4
        game Z A "*" "1. g3 {book}" Round 4
    } >in.pgn
    echo Z,10,3,0,1,1,0,1 | columns player,games,pairs,ll,ld,even,wd,ww --report match in.pgn
'

check 'the sequential test gives its verdict' '
    results new old 300:1 200:0 500:0.5 >in.pgn
    echo games,-2.94,2.94,H1 | columns basis,lower,upper,verdict --report match --sprt 0,10 in.pgn
    echo H0 | columns verdict --report match --sprt 0,10 --player old in.pgn
    echo -2.25,2.89,continue |
        columns lower,upper,verdict --report match --sprt 30,40,0.05,0.1 --sprt-model logistic in.pgn
    refused "less than ELO1" --report match --sprt 5,0 in.pgn
    refused "is not ELO0,ELO1" --report match --sprt 0,5,0.05 in.pgn
    refused "above 0" --report match --sprt 0,5,0,0.05 in.pgn
'

check_shared 'a real match whose openings all differ has no pairs' '
    echo Engine2,10,2,8,0,70.4,0 | columns player,games,wins,draws,losses,elo,pairs \
        --report match "$shared/corpus/real/fastchess.pgn"
'

finish
