#!/bin/sh
# Our own games, set with many headings, layouts and endings, all come back with their players.
. "$(dirname "$0")/lib.sh"

classics=$top/seeds/classics.pgn
partie convert --to uci "$classics" >moves
partie convert --to tsv --no-header --fields White,Black,result "$classics" >players
partie convert --strip tags,comments,variations,nags --width 0 "$classics" | grep '^1\. ' |
    paste players - >games

# set_book SEED [VARIABLE=VALUE...]
set_book() {
    set_seed=$1
    shift
    awk -v seed="$set_seed" -v expected=expected -f "$top/tests/cli/printed-layouts.awk" "$@" \
        games >book.txt
}

# comes_back FILE
comes_back() {
    partie convert --to uci "$1" | same moves &&
        partie convert --to tsv --no-header --fields White,Black,result "$1" | same expected
}

for heading in dash versus place round score number bracket title date ratings full labels sides \
    german; do
    check "games come back from under the heading \"$heading\"" '
        for moves in rows columns wrapped line; do
            for ending in words german verdict score none; do
                echo "$moves $ending"
                set_book 1851 heading=$heading moves=$moves ending=$ending
                comes_back book.txt
            done
        done
    '
done

check 'games come back from books that mix all layouts, with no warning but of a missing result' '
    for seed in 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20; do
        echo "seed $seed"
        set_book $seed
        comes_back book.txt
        partie check --strict --disable missing-result book.txt
    done
'

check 'repair finds the same games in them, and changes none' '
    for seed in 1 2 3 4 5 6; do
        echo "seed $seed"
        set_book $seed
        partie repair book.txt >mended.pgn
        comes_back mended.pgn
        lacks mended.pgn "[%"
    done
'

finish
