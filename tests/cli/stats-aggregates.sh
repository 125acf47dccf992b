#!/bin/sh
# partie-stats --mean, --sum, --least and --greatest.
. "$(dirname "$0")/lib.sh"
. "$top/tests/cli/stats-lib.sh"

{
    game Anna Boris 1-0 '1. e4 {[%eval 0.10]} c5 {[%eval -0.20]} 2. Nf3 {[%eval -1.25]}' X -2.5
    game Anna Clara 0-1 '1. d4 {[%eval 0.30]} d5' X 0.1
    game Anna Dora 1-0 '' X word
    game Boris Anna 0-1 '1. e4 e5'
} >games.pgn

check 'each group has the mean, sum, least and greatest of the values that are numbers' '
    table --by White --mean plies,X --sum X --least X --greatest X,twice=2*plies games.pgn <<END
White,games,white,draws,black,score,elo,mean_plies,mean_X,sum_X,least_X,greatest_X,greatest_twice
Anna,3,2,0,1,66.7,,1.6667,-1.2,-2.4,-2.5,0.1,6
Boris,1,0,0,1,0.0,,2,,,,,4
END
'

check 'without --by all games are one group, and true counts as 1' '
    echo 4,3,0 | columns games,sum_long,least_plies --sum "long=plies > 1" --least plies games.pgn
'

check 'a field of a ply counts at each ply, and a field of a game once' '
    printf "%s\n" Anna,3,-1.05,5 Boris,1,,2 |
        columns White,games,sum_eval,sum_plies --by White --sum eval,plies games.pgn
    printf "%s\n" black,3,-0.2,7 white,3,-0.85,7 |
        columns mover,games,sum_eval,sum_plies --by mover --sum eval,plies games.pgn
    echo 2,0.2 | columns games,mean_eval --mean eval -e "eval > 0" games.pgn
'

check 'they follow the columns of --player, and can be sorted by' '
    printf "%s\n" white,2,3 black,1,2 |
        columns side,side_wins,greatest_plies --player Anna --by side --greatest plies \
            -k greatest_plies:r games.pgn
'

check 'saved runs merge into the same table, but only with the same fields' '
    set -- --by White --mean X --least X,eval --greatest X
    for part in 1 2 3; do
        partie-stats "$@" --shard "$part/3" --save "$part.run" games.pgn
    done
    partie-stats "$@" games.pgn >expected
    partie-stats --merge --save 4.run 3.run 1.run
    partie-stats --merge --by White 2.run 4.run | same expected
    partie-stats --by White --save plain.run games.pgn
    refused "its --mean is" --merge 1.run plain.run
    refused "its --mean is" --merge plain.run 1.run
'

check 'what cannot be done is refused' '
    refused "exclude each other" --report players --mean plies games.pgn
    refused "two columns would be called sum_plies" --sum plies,plies games.pgn
    refused "at most 50" --sum "$(seq -s, 51)" games.pgn
    game A B 1-0 "1. e4" X 9000000000000000000 >huge.pgn
    refused "too large" --sum X huge.pgn huge.pgn huge.pgn
'

finish
