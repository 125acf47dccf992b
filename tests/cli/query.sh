#!/bin/sh
. "$(dirname "$0")/lib.sh"
. "$top/tests/cli/query-games.sh"

header='san uci games white draws black score elo last_year'

check 'the moves come most played first, with the mover'\''s rating and the score of finished games' '
    partie query games.db >actual
    rows actual "$header" "e4 e2e4 3 1 1 0 75.0 2500 2016" "Nf3 g1f3 2 0 0 2 0.0 2100 2020" \
        "d4 d2d4 1 1 0 0 100.0 2300 1999"
'

check 'a position is the same by any move order or notation, and ties go by UCI' '
    for position in "1.e4 e5 2.Nf3" "g1f3 e7e5 e2e4" "e2–e4 e7–e5 Ng1–f3" \
        "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq -"; do
        partie query --no-header games.db "$position" >actual
        rows actual "Nc6 b8c6 1 1 0 0 100.0 2400 2010" "Nf6 g8f6 1 0 0 1 0.0 2550 2020"
    done
    prints 2 partie query games.db e4 --play "e5 Nf3" --count
'

check 'a game that ends in the position counts for it, but for no move' '
    prints 2 partie query games.db --count "e4 e5"
    partie query games.db --to json "e4 e5" >actual
    holds actual "{\"epd\":\"rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq -\",\
\"games\":2,\"white\":1,\"draws\":0,\"black\":0,\"moves\":[{\"san\":\"Nf3\",\"uci\":\"g1f3\",\
\"games\":1,\"white\":1,\"draws\":0,\"black\":0,\"score\":100.0,\"elo\":2600,\"last_year\":2010}]}"
'

check 'finding nothing is status 1, with an empty answer' '
    exits 1 partie query games.db h4 >actual
    rows actual "$header"
    exits 1 partie query games.db h4 --count >actual
    holds actual 0
    exits 1 partie query games.db h4 --games >actual
    holds actual
    exits 1 partie query games.db h4 --tree 2 --to pgn >actual
    holds actual
'

check 'selection options narrow the table of moves' '
    partie query --no-header games.db --black Anna --since 2017 >actual
    rows actual "Nf3 g1f3 1 0 0 1 0.0 . 2020"
    partie query --no-header games.db e4 --min-elo 2401 >actual
    rows actual "c5 c7c5 1 0 1 0 50.0 2600 2016"
    partie query --no-header games.db -e "castle and ply == 7" >actual
    rows actual "e4 e2e4 1 1 0 0 100.0 2600 2010"
'

check 'with --player every score is that player'\''s' '
    partie query games.db --player Anna >actual
    rows actual "san uci games white draws black side_score elo last_year side_wins side_losses" \
        "e4 e2e4 3 1 1 0 75.0 2500 2016 1 0" "Nf3 g1f3 1 0 0 1 100.0 . 2020 1 0"
    partie query games.db --player Boris --to json e4 >actual
    contains actual "\"side_score\":0.0,\"elo\":2400,\"last_year\":2010,\"side_wins\":0,\"side_losses\":1"
    partie query games.db --player Boris --tree 1 --no-header | cut -f2,9,14,15 >actual
    rows actual "e4 25.0 0 1" "d4 100.0 1 0" "Nf3 100.0 1 0"
    partie query games.db --player Boris --tree 1 --to pgn >actual
    contains actual "{4 games, +2 =1 -1, 62.5% for the player}"
    printf "[Black \"Fay\"]\n[Result \"0-1/2\"]\n\n1. e4 *\n" | partie index -q half.db
    prints 50.0 sh -c "partie query half.db --player Fay --no-header | cut -f7"
'

check 'a board alone finds its games, whoever is to move and may castle' '
    printf "%s\n" "1. e4 e5 2. Nf3 Nc6 *" "1. e4 e5 2. Nf3 Nc6 3. a3 *" \
        "1. e3 e5 2. e4 Ke7 3. Nf3 Ke8 4. h3 *" | partie index -q boards.db
    board=rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R
    prints 3 partie query boards.db $board --count
    prints 1 partie query boards.db "$board w" --count
    prints 2 partie query boards.db $board --play Nc6 --count
    prints 3 sh -c "echo $board | partie query boards.db --batch --count"
    prints 3 partie query boards.db --no-header --sql "SELECT count(*) FROM position_games('\''$board'\'')"
    partie query boards.db $board --games --to tsv --fields id,ply --no-header >actual
    rows actual "1 3" "2 3" "3 6"
    partie query boards.db $board --no-header 2>said | cut -f1,3 >actual
    rows actual "Nc6 2"
    contains said "also have this board as $board w KQ -"
    partie query games.db $board --no-header 2>said | cut -f1 >actual
    holds actual Nc6 Nf6
    holds said
'

check 'an option that has no effect gets a warning' '
    for option in --to=csv --notation=uci --width=30 --no-header --raw --memory=1G --jobs=2; do
        prints 6 partie query games.db --count $option 2>said
        contains said "${option%=*} has no effect"
    done
'

check 'rare moves can be left out, and moves written in another notation' '
    partie query --no-header games.db --min-games 2 --notation coordinate --to-lang de |
        cut -f1 >actual
    holds actual e2–e4 Sg1–f3
    partie query --no-header games.db --limit 1 | cut -f1 >actual
    holds actual e4
'

check 'the default position is the start, but a search is of all games' '
    prints 6 partie query games.db --count
    prints 8 partie query games.db --count --all
    prints 1 partie query games.db --count --material "KRB v KR"
    exits 1 partie query games.db --count --material "KR v KRB"
    prints 1 partie query games.db --count --material "KR v KRB" --either-color
    prints 2 partie query games.db --count --pattern "Kg1 Rf1"
    prints 1 partie query games.db --count --pattern "Kg1 Rf1" e4
'

check 'a position of shatranj is asked for by its variant' '
    partie query --no-header games.db --variant shatranj e3 >actual
    rows actual "e6 e7e6 1 1 0 0 100.0 . 920"
    exits 1 partie query games.db "rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR w - -"
'

check 'games come whole, in the order of their ids' '
    partie query games.db --games "e4 e5 Nf3" >actual
    contains actual "{The usual.}"
    partie convert --to uci actual >lines
    holds lines "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1g1" "g1f3 e7e5 e2e4 g8f6"
    prints "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1g1" partie query games.db --games --to uci --limit 1
'

check 'games can be sorted, limited and shown as fields' '
    partie query games.db --games -k date:r --limit 3 --to tsv --fields id,White,year >actual
    rows actual "id White year" "3 Clara 2020" "2 Boris 2016" "1 Anna 2010"
    partie query games.db --games --player Anna -k side,id:r --to tsv --no-header \
        --fields id,side,opponent >actual
    rows actual "3 black Clara" "2 black Boris" "4 white Clara" "1 white Boris"
'

check 'a field of a ply is taken where the game reaches the position' '
    partie query games.db "e4 e5 Nf3" --games --to tsv --no-header --fields id,ply,san >actual
    rows actual "1 3 Nf3" "3 3 e4"
    partie query games.db "e4 e5 Nf3" --games --to tsv --no-header --fields id -k san >actual
    rows actual 3 1
'

check 'several databases answer as one' '
    partie index first.db first.pgn
    partie index second.db second.pgn
    for question in "" --count "--to json" "--tree 4" "--games -k date --to uci" \
        "--count --material KRBvKR" "--games --limit 5 --to uci"; do
        partie query games.db $question >expected
        partie query first.db --db second.db $question | same expected
    done
'

check 'a tree expands a position once, and marks the moves that transpose' '
    partie query games.db --tree 4 --player Anna | cut -f1,2,5,12 >actual
    rows actual "ply line games transposes" "1 e4 3 false" "2 e4 e5 2 false" "3 e4 e5 Nf3 1 false" \
        "4 e4 e5 Nf3 Nc6 1 false" "4 e4 e5 Nf3 Nf6 1 false" "2 e4 c5 1 false" \
        "3 e4 c5 Nf3 1 false" "1 Nf3 1 false" "2 Nf3 e5 1 false" "3 Nf3 e5 e4 1 true"
'

check 'a tree ends where a game comes back to a position' '
    partie query games.db --tree 1000 --white Clara --black Boris --no-header | cut -f2,12,13 >actual
    rows actual "Nf3 false false" "Nf3 Nf6 false false" "Nf3 Nf6 Ng1 false false" \
        "Nf3 Nf6 Ng1 Ng8 false true"
    echo "1. e4 e5 2. Bc4 Bc5 3. Bf1 Bf8 *" | partie index -q shuffle.db
    partie query shuffle.db --tree 6 --to table >actual
    contains actual "3... Bf8 (repeats)"
'

check 'a tree is indented for reading, or is PGN with the totals as comments' '
    partie query games.db --tree 2 --min-games 2 --to table | cut -c1-17 >actual
    holds actual "move       games " "1. e4          3 " "  1... e5      2 " "1. Nf3         2 "
    partie query games.db e4 --tree 1 --to pgn --width 0 | grep "^1" >actual
    holds actual "1. e4 {3 games, +1 =1 -0, 75.0%} 1... e5 {2 games, +1 =0 -0, 100.0%} \
(1... c5 {1 game, +0 =1 -0, 50.0%}) *"
'

check 'a tree past --memory is refused' '
    partie index classics.db "$top/seeds/classics.pgn"
    exits 2 partie query classics.db --tree 200 --memory 64K >actual 2>errors
    holds actual
    contains errors "more than --memory allows"
'

check 'a novelty is the first move that no game plays there' '
    printf "%s\n" "1. e4 e6 *" "1. Nf3 e5 2. e4 Nc6 *" "1. d4 d5 2. c4 *" >new.pgn
    partie query games.db --novelty new.pgn >actual
    rows actual "number ply mover san expected" "1 2 black e6 e5" "3 3 white c4 ."
    partie query games.db --novelty - --min-games 2 --no-header <new.pgn >actual
    rows actual "1 2 black e6 e5" "2 2 black e5 e5" "3 1 white d4 e4"
'

check 'a database'\''s own games have no novelty, also where they repeat a position' '
    exits 1 partie query games.db --novelty second.pgn --no-header >actual
    holds actual
    echo "1. e4 e5 2. Ke3 *" | exits 3 partie query games.db --novelty -
'

check 'a batch answers every line with one, a bad line too' '
    printf "e4\r\ne5\n\nhello\n8/8/8/8/8/8/8/8 w - -\nh4\nd4" >lines
    exits 3 partie query games.db --batch --count <lines >actual
    sed "s/^{\"error\":\".*\"}\$/error/" actual >kinds
    holds kinds 3 error 6 error error 0 1
    partie query games.db --to json e4 >expected
    echo e4 | partie query games.db --batch | same expected
'

check 'a batch refuses a line past the limit, and goes on' '
    { head -c 17000000 /dev/zero | tr "\0" a && printf "\ne4\n"; } >lines
    exits 3 partie query games.db --batch --count <lines >actual
    holds actual "{\"error\":\"the position has more than 16 MiB of text\"}" 3
'

check 'a batch answers before the next line comes, and sees the games added meanwhile' '
    cp games.db growing.db
    mkfifo questions answers
    timeout 60 partie query growing.db --batch --count <questions >answers &
    exec 3>questions 4<answers
    echo d4 >&3
    read -r before <&4
    echo "1. d4 f5 *" | partie index growing.db 3>&-
    echo d4 >&3
    read -r after <&4
    exec 3>&-
    wait $!
    test "$before $after" = "1 2"
'

check_with jq 'the explorer'\''s JSON has its names, its castling and its games' '
    partie query games.db --to explorer "e4 e5 Nf3 Nc6 Bc4 Bc5" | jq -c ".moves[0] | del(.opening)" \
        >actual
    holds actual "{\"uci\":\"e1h1\",\"san\":\"O-O\",\"averageRating\":2600,\"white\":1,\"draws\":0,\
\"black\":0,\"game\":{\"id\":\"1\",\"winner\":\"white\",\"white\":{\"name\":\"Anna\",\"rating\":2600},\
\"black\":{\"name\":\"Boris\",\"rating\":2400},\"year\":2010,\"month\":\"2010-05\"}}"
    partie query first.db --db second.db --to explorer --limit 3 |
        jq -c "[.white, .draws, .black, .opening, [.moves[].game.year], [.topGames[].year]]" >actual
    holds actual "[2,1,2,null,[null,null,1999],[2016,2010,1999]]"
    partie query games.db --to explorer "e4 c5" | jq -r .opening.name >actual
    contains actual Sicilian
'

check_with jq 'the explorer lists no unfinished game, which would look like a draw' '
    printf "%s\n" "1. e4 1/2-1/2" "1. d4 *" | partie index -q open.db
    partie query open.db --to explorer | jq -c "[.draws, [.moves[].game.id], [.topGames[].id]]" >actual
    holds actual "[1,[null,\"1\"],[\"1\"]]"
'

check_with script 'a terminal gets the opening'\''s name, the totals and bars' '
    script -qec "partie query --color never games.db e4 --play c5" /dev/null | tr -d "\r" >actual
    contains actual Sicilian
    contains actual "1 game, +0 =1 -0, 50.0%"
    script -qec "partie query games.db" /dev/null | grep "^e4" >actual
    contains actual "██████████▒▒▒▒▒▒▒▒▒▒"
'

check 'questions and options that do not fit are refused' '
    for options in "--count --games" "--tree 2 --batch" "--batch e4" "--to pgn" "--fields id" \
        "--games --to explorer" "-k date" "--count --all e4" "--sql 1 --white Anna" "e4 e5" e5 \
        "--shard 1/2"; do
        exits 2 partie query games.db $options >actual
        holds actual
    done
'

check 'what is no database is refused, and a database is never replaced or made' '
    exits 2 partie query first.pgn
    exits 2 partie query games.db --db missing.db 2>errors
    contains errors missing.db
    test ! -e missing.db
    cp games.db copy.db
    exits 2 partie query copy.db --games -o copy.db
    cmp games.db copy.db
'

check 'a failed write is an error' '
    for question in "" --count --games "--tree 2" "--novelty new.pgn"; do
        exits 2 partie query games.db $question >/dev/full
    done
'

check 'a book from a database is the book from its files' '
    partie book make -o expected first.pgn second.pgn
    partie book make -o actual games.db
    cmp expected actual
'

check 'a note names --all if only games with another start match' '
    printf "[White \"Zed\"]\n[Variant \"Atomic\"]\n\n1. e4 *\n\n[White \"Ann\"]\n\n1. d4 *\n" >starts.pgn
    partie index -q starts.db starts.pgn
    for question in --count --games; do
        exits 1 partie query starts.db --player Zed $question 2>error
        contains error "use --all"
        exits 1 partie query starts.db --player Nobody $question 2>error
        test "$(grep -c "use --all" error)" = 0
    done
    prints 1 partie query starts.db --player Zed --count --all
'

check 'a short query can use files that need a shared library' '
    partie query games.db --count -o count.gz
    gzip -dc count.gz >actual
    partie query games.db --count | same actual
    printf "# R\351ti\n1. Nf3\n" >latin1.txt
    prints 2 partie query games.db --count --positions latin1.txt
'

finish
