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
    paste expected moves >wanted
    partie convert --to tsv --no-header --fields White,Black,result,moves_uci "$1" | same wanted
}

# The layouts shift against the endings, so that any two choices meet under some heading.
layouts='rows columns wrapped line'
for heading in dash versus place round score number bracket title date ratings full labels sides \
    german; do
    layouts="${layouts#* } ${layouts%% *}"
    check "games come back from under the heading \"$heading\"" '
        set -- $layouts $layouts
        for ending in words german verdict score none; do
            echo "$1 $ending"
            set_book 1851 heading=$heading moves=$1 ending=$ending
            comes_back book.txt
            shift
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
        partie repair book.txt >repaired.pgn
        comes_back repaired.pgn
        lacks repaired.pgn "[%"
    done
'

finish
