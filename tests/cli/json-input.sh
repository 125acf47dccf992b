#!/bin/sh
# JSON as an input: the games of Lichess and chess.com, and what partie itself writes.
. "$(dirname "$0")/lib.sh"

samples=$top/tests/fuzz/json.seeds
variations=$top/seeds/repertoire.pgn

# games COUNT: games of Lichess on lines, whose White is p1, p2 and so on. The name of Black has
# all that could mislead a scan for games.
games() {
    seq "$1" | sed 's/.*/{"id":"g&","status":"draw","players":{"white":{"user":{"id":"x","name":"p&"}},"black":{"name":"}{\\"id\\":[\\\\"}},"moves":"e4 e5"}/'
}

as_array() {
    paste -s -d , - | sed 's/.*/[&]/'
}

whites() {
    partie convert --to tsv --no-header --fields White "$@"
}

check 'a game of Lichess gets the tags, clocks and analysis of its PGN' '
    head -n 1 "$samples/lichess.ndjson" | partie convert --width 0 >actual
    same actual <<"END"
[Event "Spring Arena"]
[Site "https://lichess.org/aaaaaaaa"]
[Date "2024.02.29"]
[Round "-"]
[White "Anna"]
[Black "Boris"]
[Result "0-1"]
[Annotator "lichess.org"]
[BlackElo "1490"]
[BlackRatingDiff "+0"]
[ECO "A00"]
[GameId "aaaaaaaa"]
[Opening "Barnes Opening"]
[Termination "Normal"]
[TimeControl "180+2"]
[UTCDate "2024.02.29"]
[UTCTime "23:59:59"]
[Variant "Standard"]
[WhiteBerserk "true"]
[WhiteElo "1500"]
[WhiteRatingDiff "-6"]
[WhiteTitle "WFM"]

1. f3 {[%eval -0.5] [%clk 1:00:00.03]} 1... e5 {[%eval -1.0] [%clk 0:03:00]} 2. g4 $4 {(-1.00 → Mate in 1) Nc3 was best.} {[%eval #-1] [%clk 0:00:59.5]} (2. Nc3 d5) 2... Qh4# {[%clk 0:00:09]} 0-1

END
'

check 'computers, guests, variants, escapes and games without a winner are read' '
    tail -n 2 "$samples/lichess.ndjson" >games.json
    partie convert --to csv --no-header --fields White,Black,result,Variant,plies games.json >actual
    holds actual "lichess AI level 3,Anonymous,1/2-1/2,Crazyhouse,5" "Anna,Müller,*,From Position,1"
'

check 'an archive of chess.com gives its PGN, and a bughouse game its tags and a warning' '
    partie convert --to csv --no-header --fields White,result,plies,Rules "$samples/chess-com.json" \
        >actual 2>messages
    holds actual Anna,1-0,2, Anna,0-1,0,bughouse
    contains messages "is read without moves [not-for-variant]"
    partie convert "$samples/chess-com.json" >games.pgn
    contains games.pgn "1. e4 {[%clk 0:02:59.9]} 1... e5 1-0"
'

check 'JSON in the form of partie gives every comment, NAG and variation' '
    partie convert --width 0 "$samples/partie.json" | grep -v "^\[" | grep . >actual
    holds actual "{First} 1. e4 \$1 ;a } b" "(1. d4 d5 (1... Nf6)) (1. c4) 1... e5 1/2-1/2" "{No moves} *"
'

check 'what partie writes as JSON comes back, in any notation' '
    partie convert "$top/seeds/classics.pgn" "$variations" >expected
    partie convert --to json expected | partie convert | cmp expected -
    partie convert --to json --notation iccf expected | partie convert | cmp expected -
'

check 'a game without moves keeps its NAGs' '
    printf "[White \"Anna\"]\n\n\$10 {Equal} *\n" | partie convert --to json >game.json
    contains game.json "\"nags\":[10],\"comments\":[\"Equal\"],\"moves\":[]"
    partie convert game.json >game.pgn
    contains game.pgn "\$10 {Equal} *"
'

check 'a tag may have any name that is read from PGN, and no other' '
    for name in "White Elo" "Best?" "Über" "Team“A”"; do
        printf "[%s \"x\"]\n\n*\n" "$name" | partie convert --to json | partie convert >game.pgn
        contains game.pgn "[$name \"x\"]"
    done
    for name in "" " A" "A{" "A\\nB" "A\\r*\\rB" "A \\\"x\\\"] [B"; do
        printf "{\"tags\":{\"%s\":\"x\"},\"moves\":[]}\n" "$name" >game.json
        exits 1 partie check game.json 2>messages
        contains messages "cannot be the name of a tag"
    done
'

check 'a FEN with typographic dashes is written plainly, whatever the letter case of its tag' '
    echo "{\"tags\":{\"fen\":\"4k3/8/8/8/8/8/8/R3K3 w – – 0 1\"},\"moves\":[]}" >game.json
    partie convert --to json game.json >actual
    contains actual "{\"FEN\":\"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\"}"
'

check 'lines, an array, an archive and indented text give the same games, also in shards' '
    games 5000 >lines
    as_array <lines >array
    sed "s/.*/{\"month\": 5, \"games\" : &}/" array >archive
    sed "s/[{,]\"/\r\n  &/g; s/:{/: {/g" array >indented
    seq 5000 | sed "s/^/p/" >expected
    for file in lines array archive indented; do
        whites -j2 $file | cmp expected -
        for part in 1 2 3; do
            whites --shard $part/3 $file >part$part
            test -s part$part
        done
        cat part1 part2 part3 | cmp expected -
    done
'

check 'an empty list has no games, and is no error' '
    echo "{ \"games\": [] }" >empty.json
    prints "0 games, 0 plies, 0 errors, 0 warnings" partie check empty.json
'

check 'PGN that starts with a comment like an object is still PGN' '
    echo "{\"id\": 7} 1. e4 *" >game.pgn
    prints e2e4 partie convert --to uci game.pgn
'

check 'a damaged game is named by its number, and the others are read' '
    for damage in "s/e5.}//" "s/\"moves/moves/" "s/\"draw\"/&}/" "s/\"user\":{/\"user\":/" \
        "s/\"players\"/\"people\"/" "s/\"e4 e5\"/7/" "s/e5/e4/" "s/p2/\\\\udc00/"; do
        games 3 | sed "2$damage" >lines
        as_array <lines >array
        for file in lines array; do
            exits 3 partie convert --to tsv --no-header --fields White,plies $file >actual 2>messages
            holds actual "p1${tab}2" "p3${tab}2"
            contains messages "note: in game 2"
        done
    done
'

check 'a line that has lost its start or its end costs only that game' '
    games 4 | sed "1s/^{.id.//; 3s/\"draw.*//" >lines
    exits 1 partie check lines >summary 2>messages
    contains messages "lines:1:1: error: the start of the game"
    contains messages "lines:3:21: error: the JSON of the game is cut short [truncated]"
    holds summary "4 games, 4 plies, 2 errors, 0 warnings"
'

check 'variations may be nested 1,000 deep and no more' '
    for depth in 1000 1001; do
        awk -v n=$depth "BEGIN {
            printf \"{\\\"tags\\\":{},\\\"moves\\\":[\"
            for (i = 0; i < n; i++) printf \"{\\\"san\\\":\\\"e4\\\",\\\"variations\\\":[[\"
            for (i = 0; i < n; i++) printf \"]]}\"
            print \"]}\" }" >$depth.json
    done
    partie check 1000.json
    exits 1 partie check 1001.json 2>messages
    contains messages "[variations-too-deep]"
'

check 'the other tools read JSON, and none replaces it with PGN' '
    cp "$samples/lichess.ndjson" games.json
    partie convert games.json >expected
    partie repair games.json | cmp expected -
    partie index games.db games.json
    partie convert games.db | cmp expected -
    prints 2 partie grep -c --player Anna games.json
    exits 2 partie convert games.json -o games.json 2>messages
    contains messages "cannot write its format"
    cmp games.json "$samples/lichess.ndjson"
'

check_shared 'real games of Lichess have the tags and moves of its own PGN' '
    games=$shared/corpus/formats/json/lichess-variety
    fields=Site,Date,White,Black,Result,UTCTime,WhiteElo,BlackRatingDiff,Variant,TimeControl,Termination,FEN,final_fen
    partie convert --to tsv --fields $fields "$games.expected.pgn" >expected
    partie convert --to tsv --fields $fields "$games.ndjson" | cmp expected -
'

finish
