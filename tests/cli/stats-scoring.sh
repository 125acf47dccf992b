#!/bin/sh
# partie-stats: irregular results, forfeits, byes, and the scores of --player.
. "$(dirname "$0")/lib.sh"
. "$top/tests/cli/stats-lib.sh"

# Anna scores 1, 1/2, 0 and 0. Boris scores 0, 0, 1/2 and 0.
{
    game Anna Boris 1-0 '1. e4 c5'
    game Anna Boris 1/2-0 '1. e4 c5'
    game Boris Anna 1/2-0 '1. e4 c5'
    game Boris Anna 0-0 '1. e4 c5'
} >irregular.pgn

check 'after 0-0, 1/2-0 and 0-1/2 each player has their own points, in every report' '
    for report in players crosstable; do
        printf "%s\n" Anna,4,1,1,2 Boris,4,0,1,3 |
            columns player,games,wins,draws,losses --report "$report" irregular.pgn
    done
    printf "%s\n" 1.5 0.5 | columns points --report crosstable irregular.pgn
    echo Anna,37.5 | columns player,score --report match irregular.pgn
    echo Boris,12.5 | columns player,score --report match --player Boris irregular.pgn
    echo 4,1,0,0,50.0 | columns games,white,draws,black,score --report openings irregular.pgn
    echo 4,50.0 | columns ended,score --report phases --limit 1 irregular.pgn
    echo 12.5,0,3 | columns side_score,side_wins,side_losses --by plies --player Boris irregular.pgn
    game Anna Boris 0-1/2 "1. e4 c5" | cat irregular.pgn - >in.pgn
    partie-stats --to csv --raw in.pgn | grep ^results >actual
    holds actual results,1-0,1,20.0, results,1/2-1/2,0,0.0, results,0-1,0,0.0, "results,*,0,0.0," \
        results,1/2-0,2,40.0, results,0-0,1,20.0, results,0-1/2,1,20.0,
'

{
    game Anna Boris 1/2-1/2 '1. d4 d5' WhiteElo 2000 BlackElo 2100
    game Anna Clara +/- '' WhiteElo 2400 BlackElo 2600
    game Clara Anna 0-1 '' WhiteElo 2600 BlackElo 2400 Termination 'no show'
    game Anna BYE 1-0 '' WhiteElo 2400
    game '½ bye' Boris 1/2-1/2 '' BlackElo 2500
} >unplayed.pgn

check 'a forfeit counts for the score but not for ratings, and a bye for neither' '
    printf "%s\n" Anna,3,83.3,2000,2100 Clara,2,0.0,, Boris,1,50.0,2100,2000 |
        columns player,games,score,elo,performance --report players unplayed.pgn
    printf "%s\n" Anna,1,3.5,2100 Boris,1,1,2000 Clara,0,0, |
        columns player,games,points,performance --report crosstable unplayed.pgn
    printf "%s\n" Anna,2,2050 Clara,1, | columns White,games,elo --by White unplayed.pgn
    echo Boris,1 | columns opponent,games --report match unplayed.pgn
    echo 1 | columns games --report phases --limit 1 unplayed.pgn
    partie-stats --to csv unplayed.pgn |
        grep -E "^totals,(games|players|mean_plies|mean_elo|forfeits|byes)," | cut -d , -f 3 >actual
    holds actual 3 3 2.0 2050 2 2
'

check 'a game with moves was played, whatever its names and its Termination' '
    game bye Anna 0-1 "1. e4 e5" WhiteElo 1500 Termination forfeit >in.pgn
    game "Bye, Ø" Anna 0-1 "" >>in.pgn
    printf "%s\n" 2,1500 1, 1, | columns games,opponent_elo --report players in.pgn
'

# Anna has White once and loses. With Black she wins twice, once by mate, and draws once.
{
    game Anna Boris 0-1 '1. e4 c5' Date 2020.01.01 WhiteElo 2000 BlackElo 2200
    game Boris Anna 0-1 '1. e4 c5' Date 2020.01.02 WhiteElo 2200 BlackElo 2000
    game Clara Anna 0-1 '1. f3 e5 2. g4 Qh4#' Date 2021.01.01 WhiteElo 1700 BlackElo 2000
    game Clara Anna 1/2-1/2 '1. e4 c5' Date 2021.01.02 WhiteElo 1700 BlackElo 2000
    game Boris Clara 1-0 '1. e4 c5' Date 2021.01.03
} >anna.pgn

check "with --player, groups, openings and phases have that player's score" '
    table --by year --player Anna anna.pgn <<EOF
year,games,white,draws,black,side_score,elo,side_wins,side_losses
2020,2,0,0,2,50.0,2100,1,1
2021,2,0,1,1,75.0,1850,1,0
EOF
    echo B20,3,50.0,75.0,1,1 | columns eco,games,side_score,share,side_wins,side_losses \
        --report openings --limit 1 --player Anna anna.pgn
    echo 62.5,2,1 |
        columns side_score,side_wins,side_losses --report phases --limit 1 --player Anna anna.pgn
    printf "%s\n" 0,0.0 0.5,50.0 1,100.0 |
        columns by_side_score,side_score --by side_score --player Anna anna.pgn
'

check "with --player, every score of the summary is that player's" '
    partie-stats --to csv --player Anna anna.pgn | grep -v ",0,0.0,$" |
        grep -E "side_|^(dates|opponent|endings,checkmate|openings,Sic)" >actual
    same actual <<EOF
section,name,value,share,side_score
totals,side_score,62.5,,
totals,side_white_games,1,,
totals,side_white_score,0.0,,
totals,side_black_games,3,,
totals,side_black_score,83.3,,
totals,side_elo,2000,,
side_results,wins,2,50.0,
side_results,draws,1,25.0,
side_results,losses,1,25.0,
dates,2020-01,2,50.0,50.0
dates,2021-01,2,50.0,75.0
opponent_ratings,1700-1749,2,50.0,75.0
opponent_ratings,2200-2249,2,50.0,50.0
endings,checkmate,1,25.0,100.0
opponents,Boris,2,50.0,50.0
opponents,Clara,2,50.0,75.0
openings,Sicilian Defence,3,75.0,50.0
EOF
'

check "with --player, the terminal and the page show that player's results" '
    partie-stats --to table --player Anna anna.pgn >actual
    contains actual "the player scores 62.5%, with White 0.0%, with Black 83.3%"
    partie-stats --to html --player Anna anna.pgn >page.html
    contains page.html "<b>62.5<small>%"
    contains page.html "The player won 2"
    lacks page.html "White won"
    partie-stats --to html --by year --player Anna anna.pgn >page.html
    contains page.html "<span class=\"figure\">75.0</span>"
    contains page.html "title=\"losses: 1\""
'

check "with --player, that player's material is named first" '
    {
        game Anna Boris 1-0 "1. Ra8#" FEN "6k1/8/6K1/8/8/8/8/R7 w - - 0 1"
        game Boris Anna 1-0 "1. Ra8#" FEN "6k1/8/6K1/8/8/8/8/R7 w - - 0 1"
        game Boris Anna 0-1 "1... Ra1#" FEN "r7/7R/8/8/8/6k1/8/6K1 b - - 0 1"
    } >in.pgn
    partie-stats --report endings --player Anna --to csv in.pgn | grep -vF "P*" |
        cut -d , -f 1-8 >actual
    holds actual material,games,side_wins,draws,side_losses,side_score,ended,mates \
        "K v KR,1,0,0,1,0.0,1,0" "KR v K,1,1,0,0,100.0,1,1" "KR v KR,1,1,0,0,100.0,1,1"
    game Boris Anna 0-1 "1. Kg1 Kg8 2. Kh1 Kh8 3. Kg1" \
        FEN "7k/5ppp/rr6/8/8/Q7/5PPP/7K w - - 0 1" >in.pgn
    echo "two rooks v queen,100.0" |
        columns balance,side_score --report material --min-games 1 --player Anna in.pgn
'

check 'a name that is given in full is the player, also with Black' '
    game "fish dev" fish 0-1 "1. e4 e5" >in.pgn
    echo 100.0 | columns side_score --by plies --player fish in.pgn
'

check 'an option that has no effect gets a warning' '
    partie-stats --save new.run --limit 3 anna.pgn 2>err
    contains err "--limit has no effect"
    partie-stats --merge --variant chess960 new.run 2>err >out
    contains err "--variant has no effect"
    partie-stats --to html --no-header anna.pgn 2>err >out
    contains err "--no-header has no effect"
    partie-stats --report squares --limit 2 --to table anna.pgn >out
    contains out white_moves
'

finish
