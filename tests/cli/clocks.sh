#!/bin/sh
# Time controls, clocks and evaluations: each value is right or empty.
. "$(dirname "$0")/lib.sh"

# game TAGS RESULT COMMENT...: writes game.pgn, whose knights move to and fro with these comments.
game() {
    game_result=$2
    printf '[Event "?"]\n%s\n\n' "$1" >game.pgn
    shift 2
    printf '%s\n' "$@" | awk -v result="$game_result" '
        BEGIN { split("Nf3 Nf6 Ng1 Ng8", moves) }
        { printf "%s {%s}\n", moves[(NR - 1) % 4 + 1], $0 }
        END { print result }' >>game.pgn
}

# clocks TAGS CLOCK...: the same, with a clock for each move.
clocks() {
    clocks_tags=$1
    shift
    for clocks_time; do
        shift
        set -- "$@" "[%clk $clocks_time]"
    done
    game "$clocks_tags" '*' "$@"
}

# shows FIELDS CELLS: the table of game.pgn has these cells, with - for an empty one.
shows() {
    partie convert -q --to tsv --no-header --fields "$1" game.pgn >table
    awk -F '\t' '{ for (i = 1; i <= NF || i == 1; i++) print $i == "" || $i == "\"\"" ? "-" : $i }' table |
        paste -s -d ' ' - >actual
    holds actual "$2"
}

# tc TEXT: a TimeControl tag.
tc() {
    printf '[TimeControl "%s"]' "$1"
}

# means TEXT CELLS: the time control TEXT has this base, increment and speed.
means() {
    game "$(tc "$1")" '*' ''
    shows base,increment,speed "$2"
}

check 'time controls are read in words' '
    means "90 min + 30 sec" "5400 30 classical"
    means "15 Minuten + 10 Sekunden pro Zug" "900 10 rapid"
    means "1h30m+30s" "5400 30 classical"
    means "2 hours" "7200 0 classical"
    means "G/25 d5" "1500 0 classical"
    means "G/5;+2" "300 2 blitz"
    means "40/120, SD/30 +30" "7200 30 classical"
    means "90 min/40 moves + 30 min + 30 sec/move" "5400 30 classical"
    means "40 moves in 100 minutes, then 50 minutes, 30 seconds increment from move 1" "6000 30 classical"
    means "3 days per move" "259200 0 correspondence"
    means "1/60" "60 0 classical"
    means "White 5 min, Black 4 min" "- - -"
    means "1:30+30" "- - -"
    means "3 min 2 sec" "180 2 blitz"
    means "1 min 30 sec" "90 0 bullet"
    means "40/2:00:00" "- - -"
    means "40/2, SD/1" "- - -"
    means "1.5+1" "- 1 -"
    means "-60" "- - -"
'

check 'a unit counts after G/ and after a fraction' '
    means "G/3 hours" "10800 0 classical"
    means "Game in 1.25h" "4500 0 classical"
    means "G/20 sec" "20 0 ultrabullet"
    means "1¼ h + 10 s" "4500 10 classical"
    means "1 ½ hours" "5400 0 classical"
    means "¾+0" "45 0 bullet"
    means "40/2h, SD/1h" "7200 0 classical"
    means "60 min for the game + 30" "3600 30 classical"
    means "1/2 hour" "- - -"
    means "40/120, SD/1" "- - -"
'

check 'the time control of a club is in minutes or empty, never in seconds' '
    means 80+10 "4800 10 classical"
    means "120 + 15 sec" "7200 15 classical"
    means 50+5 "- 5 -"
    means 75 "- 0 -"
    means 0.5+0 "- 0 -"
    means 90+0 "- 0 -"
    means 60+0 "60 0 bullet"
    game "$(tc 60) [Site \"Chess.com\"]" "*" ""
    shows base 60
'

check 'a time control with no unit is in seconds, unless it cannot be' '
    means 60+1 "60 1 bullet"
    means 10+0.1 "10 0.1 ultrabullet"
    means 15+10 "900 10 rapid"
    means 40/90+30:30+30 "5400 30 classical"
    means 5+0 "- 0 -"
    clocks "$(tc 5+0)" 0:04:58
    shows base,speed "300 blitz"
    clocks "$(tc 60)" 0:59:40
    shows base,speed "3600 classical"
    clocks "$(tc 15+10)" 0:00:21
    shows base,speed "15 blitz"
    game "$(tc 15+10) [Site \"https://lichess.org/abcdefgh\"]" "*" ""
    shows base 15
'

check 'players with different time controls share no base' '
    clocks "[WhiteTimeControl \"300+3\"] [BlackTimeControl \"240+3\"]" 0:05:00 0:04:00 0:04:50 0:04:01
    shows base,increment,speed "- 3 blitz"
    shows spent "0 0 13 2"
'

check 'the game shows whether 1:30 begins with hours' '
    clocks "$(tc 7200)" 1:58 1:55 0:19.45
    shows clock "7080 6900 1185"
    clocks "$(tc 120)" 1:58.25 1:55.50
    shows clock "118.25 115.5"
    clocks "" 1:00:10 59:30 1:30
    shows clock "3610 3570 90"
    clocks "" 1:30 1:29
    shows clock "- -"
    clocks "" "1: 30:00" -0:00:01
    shows clock "5400 -"
'

check 'the time of a later period is allowed for wherever the clock adds it' '
    clocks "$(tc 2/600:300)" 0:09:50 0:09:40 0:14:30 0:09:30 0:14:00 0:14:25
    shows spent "10 20 20 10 30 5"
    clocks "$(tc 2/600:300)" 0:09:50 0:09:40 0:14:30 0:08:00 0:14:00 0:07:00
    shows spent "10 20 20 400 30 60"
    clocks "$(tc 2/600)" 0:09:50 0:09:40 0:19:00 0:19:00 0:18:00 0:18:00 0:27:00 0:27:30
    shows spent "10 20 50 40 60 60 60 30"
'

check 'time spent is empty where the increment is not known' '
    clocks "" 0:10:00 0:10:00 0:10:04 0:09:00 0:09:00
    shows spent "- - - - -"
    clocks "$(tc 600)" 0:10:00 0:10:00 0:10:04 0:10:03 0:09:00
    shows spent "- - - - -"
    clocks "" 60 60 59 58 57 55 54 51 50 46 45 40
    shows spent "- - 1 2 2 3 3 4 4 5 5 6"
'

check 'clocks that often rise by almost 30 seconds show that increment' '
    clocks "" 5400 5400 5428 5420 5438 5445 5448 5450 5458 5455 5468 5460 5408 5290
    shows spent "- - 2 10 20 5 20 25 20 25 20 25 90 200"
    clocks "" 5400 5400 5418 5420 5438 5435 5448 5450 5458 5455 5468 5460 5408 5290
    shows spent "- - - - - - - - - - - - - -"
    clocks "" 5400 5400 5428 5420 5468 5445 5478 5450 5488 5455 5498 5460 5408 5290
    shows spent "- - - - - - - - - - - - - -"
'

check 'a delay counts as time spent, and hides a quick move' '
    clocks "$(tc "G/10 d5")" 0:10:00 0:09:58 0:09:50 0:09:58
    shows spent "- 7 15 -"
'

check 'a FIDE clock adds an increment before the first move too' '
    clocks "$(tc 5400+30)" 1:30:52 1:30:10 1:31:00
    shows spent "8 50 22"
'

check 'Lichess adds no increment for a berserk player, or after a mate' '
    clocks "$(tc 300+3) [Site \"https://lichess.org/abcdefgh\"]" 0:05:00 0:02:30 0:05:01 0:02:26
    shows spent "0 0 2 4"
    printf "%s\n" "$(tc 300+3) [Site \"https://lichess.org/abcdefgh\"]" "" \
        "1. f3 {[%clk 0:05:00]} e5 {[%clk 0:05:00]} 2. g4 {[%clk 0:04:59]} Qh4# {[%clk 0:04:58]} 0-1" >game.pgn
    shows spent "0 0 4 2"
'

check 'the daily games of Chess.com have no clocks, but a tenth of the time spent' '
    clocks "$(tc 1/86400) [Site \"Chess.com\"]" 0:06:00 0:00:01.5
    shows clock,spent "- 3600 - 15"
'

check 'integer scores are centipawns, unless the game shows pawns' '
    game "" "*" "[%eval 5,20]" "[%eval -250,18]" "[%eval 29995,30]" "[%eval 0,0]"
    shows eval,eval_mate "0.05 - -2.5 - - 3 - -"
    game "" "*" "[%eval 25]" "[%eval -3]"
    shows eval "0.25 -0.03"
    game "" "*" "[%eval 1.5]" "[%eval 2]" "[%eval -#3]"
    shows eval,eval_mate "1.5 - 2 - - -3"
    game "" "*" "[%eval 12]"
    shows eval -
'

check 'a decimal comma is not taken for a depth' '
    game "" "*" "[%eval 0,25]" "[%eval -2,5]" "[%eval 3,07]" "[%eval -0,40]" "[%eval 0,0]" "[%eval 4]"
    shows eval,depth "0.25 - -2.5 - 3.07 - -0.4 - 0 - 4 -"
    game "" "*" "[%eval 0,25]" "[%eval 1,30]"
    shows eval,depth "- - - -"
    game "" "*" "+0.25/12 1,5s"
    shows eval,spent "0.25 -"
'

check 'a tournament score is not an evaluation' '
    game "" "*" "4.5/7" "3.0/4 after this round" "+1.5/2 against him" "+0.5/12 3s"
    shows eval,depth "- - - - - - -0.5 12"
'

check 'the game shows from whose side an engine scores' '
    game "" "*" "-4.00/9 1s" "+4.10/9 1s" "-M6/9 1s" "+M5/9 1s"
    shows eval,eval_mate "-4 - -4.1 - - -3 - -3"
    game "" "*" "-4.00/9 1s" "-4.10/9 1s" "-M6/9 1s" "-M5/9 1s"
    shows eval,eval_mate "-4 - -4.1 - - -3 - -3"
    game "" "*" "+2.00/9 1s" "+2.10/9 1s"
    shows eval "2 -"
    game "" 0-1 "" "-6.00/9 1s"
    shows eval "- -6"
    game "" "*" "0.30/15 4" "0.40/14 1:05"
    shows eval,spent "0.3 4 0.4 65"
'

check 'the comments of each program are read' '
    game "" "*" "d=20, sd=31, mt=1500, tl=58500, pv=Nf3 Nf6, wv=-0.25," "d=9, mt=00:01:02, tl=01:00:00, wv=-M7,"
    shows eval,eval_mate,depth,spent,clock "-0.25 - 20 1.5 58.5 - -4 9 62 3600"
    game "" "*" "+0.10 12/20 250 9000" "+0.15/11 0.5s, tl=9.5s, n=100"
    shows eval,depth,spent,clock "0.1 12 0.25 - -0.15 11 0.5 9.5"
    game "" "*" "(Ng1-f3) +M4/12 3" "Stockfish 6: 17:+0.54" "0.00/0 0.2s" "He scored +3/4 here"
    shows eval,eval_mate,spent "- 4 3 0.54 - - - - 0.2 - - -"
'

check 'a list of evaluations is for the main line alone, in fields and in JSON' '
    echo "{[%evp 0,3,20,30,32767,-29996]} 1. e4 e5 (1... c5 2. c3 {[%eval -45,12]}) 2. f3 *" >game.pgn
    shows eval,eval_mate "0.3 - - - - -2"
    partie grep --variations -e "not missing(eval) and ply > 0" --to tsv --no-header --fields san,eval game.pgn |
        tr "\t" " " >actual
    holds actual "e4 0.3" "c3 -0.45"
    partie convert --flatten game.pgn >lines.pgn
    prints 1 grep -c evp lines.pgn
    partie convert --to json game.pgn >actual
    contains actual "\"eval\":0.3}"
    contains actual "\"eval\":-0.45}"
    contains actual "\"eval_mate\":-2}"
'

check 'every tool finds the comments that settle a base or an ending' '
    printf "%s\n" "[White \"A\"] [Result \"1-0\"] $(tc 60)" "" \
        "1. e4 {[%clk 0:59:00]} e5 {Black lost on time} 1-0" >game.pgn
    shows base,ending "3600 time"
    prints 1 partie grep -c -e "base == 3600 and ending == \"time\"" game.pgn
    partie index -q games.db game.pgn
    for sorting in "" "-k White"; do
        partie query games.db --games $sorting --to csv --no-header --fields base,ending >actual
        holds actual 3600,time
    done
'

finish
