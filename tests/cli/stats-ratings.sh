#!/bin/sh
# partie-stats --report ratings.
. "$(dirname "$0")/lib.sh"
. "$top/tests/cli/stats-lib.sh"

# results: turns lines of WHITE BLACK WINS DRAWS LOSSES into games.
results() {
    awk '{
        split("1-0 1/2-1/2 0-1", result, " ")
        for (i = 1; i <= 3; i++)
            for (n = 0; n < $(i + 2); n++)
                printf "[White \"%s\"]\n[Black \"%s\"]\n[Result \"%s\"]\n\n1. e4 e5 %s\n\n",
                    $1, $2, result[i], result[i]
    }'
}

results >pool.pgn <<'END'
A B 12 6 2
B A 3 5 4
B C 9 4 1
C B 2 3 3
C D 7 7 2
D C 1 1 1
D A 1 2 6
A C 5 1 0
END

# The figures in the next two checks are from Ordo, with no option, -a 3000 -A C, -a 0, -w 40
# and -W.
check 'the ratings are those of Ordo, around a mean or an anchor' '
    printf "%s\n" 1,A,2478.2,47,72.3 2,B,2357.9,54,48.1 3,C,2213.7,47,40.4 4,D,2150.3,28,32.1 |
        columns rank,player,rating,games,score --report ratings pool.pgn
    printf "%s\n" 3264.5 3144.2 3000.0 2936.6 |
        columns rating --report ratings --anchor C=3000 pool.pgn
    printf "%s\n" 178.2 57.9 -86.3 -149.7 | columns rating --report ratings --mean-rating 0 pool.pgn
'

check 'the advantage of White is given or estimated' '
    printf "%s\n" 2472.0 2355.0 2212.0 2161.0 |
        columns rating --report ratings --white-advantage 40 pool.pgn
    printf "%s\n" 2470.6,82.7 2353.7,82.7 2207.6,82.7 2168.1,82.7 |
        columns rating,white_advantage --report ratings --white-advantage auto pool.pgn
'

# 60% is 175.25 ln(1.5) = 71.1 Elo, with the standard error 175.25 / sqrt(100 * 0.6 * 0.4) = 35.8.
# With 60 draws the variance is (9 + 0.75) / (24 + 0.5) of that.
check 'the error and the likelihood of superiority follow the variance, which draws reduce' '
    echo A B 60 0 40 | results >decisive.pgn
    printf "%s\n" 71.1,70.1,97.7 0.0,0.0, |
        columns rating,error,los --report ratings --anchor B=0 decisive.pgn
    echo A B 30 60 10 | results >drawn.pgn
    printf "%s\n" 2335.5,22.1,99.9 2264.5,22.1, | columns rating,error,los --report ratings drawn.pgn
'

results >apart.pgn <<'END'
Winner A 2 0 0
D Loser 1 0 0
Far Away 3 0 1
A Between 1 0 0
Between Loser 1 0 0
A ? 0 0 5
A A 1 0 0
END

check 'players who cannot be compared are named, get no rating, and change no other rating' '
    printf "%s\n" A,2478.2,1, B,2357.9,1, C,2213.7,1, D,2150.3,1, \
        Away,,2,"never met group 1" \
        Far,,2,"never met group 1" Between,,,"linked only by one-sided results" \
        Loser,,,"lost every game" Winner,,,"won every game" |
        columns player,rating,group,remark --report ratings pool.pgn apart.pgn 2>err
    contains err "no rating for 5 of 9 players"
    printf "%s\n" Far,1692.5 Away,1500.0 |
        columns player,rating --report ratings --anchor Away=1500 --limit 2 pool.pgn apart.pgn
'

check 'a long chain of players converges, and a large pool has errors too' '
    awk "BEGIN { for (i = 0; i < 1100; i++) print \"p\" i, \"p\" i + 1, 1, 1, 0 }" | results >chain.pgn
    partie-stats --report ratings --anchor p1100=0 --limit 1 --no-header chain.pgn >actual
    awk "{ exit !(\$2 == \"p0\" && (\$3 - 1100 * 202 * log(3) / log(76 / 24)) ^ 2 < 1 && \$4 > 0) }" actual
'

check '--min-games leaves no gaps in the ranks' '
    printf "%s\n" 1,A 2,B 3,C | columns rank,player --report ratings --min-games 40 pool.pgn
    printf "%s\n" 1,B | columns rank,player --report ratings --min-games 50 pool.pgn
'

check 'saved runs merge into the same list' '
    partie-stats --report ratings --shard 1/2 --save 1.run pool.pgn
    partie-stats --report ratings --shard 2/2 --save 2.run pool.pgn
    partie-stats --report ratings --anchor A=2000 pool.pgn >expected
    partie-stats --merge --anchor A=2000 2.run 1.run | same expected
'

check 'a wrong anchor or option is refused' '
    refused "no player is called" --report ratings --anchor Nobody=2000 pool.pgn
    refused "too one-sided" --report ratings --anchor Winner=2000 pool.pgn apart.pgn
    refused "is not NAME=ELO" --report ratings --anchor A pool.pgn
    refused "exclude each other" --report ratings --anchor A=1 --mean-rating 2 pool.pgn
    refused "needs --report ratings" --white-advantage auto pool.pgn
'

check 'a mix of variants gets a warning, and one variant alone gets none' '
    for variant in Standard Atomic Atomic; do
        printf "[White \"A\"]\n[Black \"B\"]\n[Result \"1/2-1/2\"]\n[Variant \"%s\"]\n\n1. e4 1/2-1/2\n\n" $variant
    done >mix.pgn
    partie stats --report ratings --to csv --no-header mix.pgn 2>error | cut -d, -f2,5 >actual
    holds actual A,3 B,3
    contains error "mix games of chess, atomic"
    contains error "variant == \"atomic\""
    for variant in chess atomic; do
        partie stats --report ratings -e "variant == \"$variant\"" mix.pgn 2>error
        holds error
    done
'

finish
