#!/bin/sh
# partie-stats --report mistakes. move-quality.sh explains the figures.
. "$(dirname "$0")/lib.sh"
. "$top/tests/cli/stats-lib.sh"

{
    game Anna Boris 0-1 '1. e4 {[%eval 0.15] [%clk 0:15:00]} c5 {[%eval 0.15] [%clk 0:00:10]}
        2. Ba6 {[%eval -3.00] [%clk 0:00:09]} Nxa6 {[%eval -3.00]}'
    game Boris Anna 1-0 '{[%eval 0.00]} 1. Kd2 {[%eval -0.60]} Kd7 {[%eval 0.60]}' \
        FEN '4k3/p7/8/8/8/8/P7/4K3 w - - 0 1'
    game Anna Clara 1-0 '1. d4 {[%clk 0:01:00]} d5'
} >games.pgn

check 'moves are counted by player, phase, opening and time left' '
    columns section,name,games,moves,inaccuracies,mistakes,blunders,error_rate,loss \
        --report mistakes games.pgn 2>err <<END
players,Anna,2,3,0,1,1,66.7,145.0
players,Boris,2,3,1,0,0,0.0,20.0
phases,opening,1,4,0,0,1,25.0,78.8
phases,endgame,1,2,1,1,0,50.0,90.0
openings,Sicilian Defence,1,4,0,0,1,25.0,78.8
openings,,1,2,1,1,0,50.0,90.0
time_left,under 10 s,1,1,0,0,1,100.0,315.0
time_left,10-30 s,1,1,0,0,0,0.0,0.0
time_left,15 min or more,1,1,0,0,0,0.0,0.0
END
    contains err "1 game without evaluations"
'

check '--player counts only the moves of that player' '
    printf "%s\n" Anna,2,65.2,39.9 opening,2,65.2, "Sicilian Defence,2,65.2,39.9" \
        "under 10 s,1,30.4," "15 min or more,1,100.0," |
        columns name,moves,move_accuracy,accuracy --report mistakes --player Anna --result 0-1 games.pgn
'

check 'saved runs merge into the same report' '
    partie-stats --report mistakes --shard 1/2 --save 1.run games.pgn
    partie-stats --report mistakes --shard 2/2 --save 2.run games.pgn
    partie-stats --report mistakes games.pgn >expected
    partie-stats --merge 2.run 1.run | same expected
'

finish
