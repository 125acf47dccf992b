#!/bin/sh
# partie-stats: threads, spilling and saved runs all give one answer.
. "$(dirname "$0")/lib.sh"
. "$top/tests/cli/stats-lib.sh"

# The classic games over and over, under many names, in several batches.
awk -v copies=100 '
    { line[NR] = $0 }
    END {
        for (copy = 0; copy < copies; copy++)
            for (i = 1; i <= NR; i++)
                if (line[i] ~ /^\[White /)
                    printf "[White \"P%d\"]\n[WhiteElo \"%d\"]\n", (n * n) % 397, 1500 + ++n % 997
                else if (line[i] ~ /^\[Round /)
                    printf "[Round \"%d\"]\n", copy % 9 + 1
                else
                    print line[i] (i == NR ? "\n" : "")
    }' "$top/seeds/classics.pgn" >many.pgn

for question in $(reports | sed 's/[a-z]*/--report=&/g') --by=White,WhiteElo,plies/7 \
    --player=Anderssen; do
    check "$question is the same with threads, little memory and saved shards" '
        partie-stats -q -j 1 "$question" many.pgn >expected
        test "$(wc -l <expected)" -gt 1
        partie-stats -q -j 3 --memory 64K "$question" many.pgn >actual
        cmp expected actual
        partie-stats "$question" --shard 1/2 --save 1.run many.pgn
        partie-stats "$question" --shard 2/2 --save 2.run many.pgn
        partie-stats -q --merge 1.run 2.run >actual
        cmp expected actual
    '
done

game 'Ö %41' B 1-0 '1. e4' >a.pgn
game 'Ö %41' B 0-1 '1. d4' >b.pgn
partie-stats --by White --save a.run a.pgn

check 'saved runs can be compressed, joined, piped and merged again' '
    partie-stats --by White --save b.run.zst b.pgn
    partie-stats --by White --save - /dev/null | cat a.run - a.run >c.run
    partie-stats --merge --save - c.run b.run.zst | partie-stats --merge --to csv --no-header >actual
    holds actual "Ö %41,3,2,0,1,66.7,"
'

check 'a pair of games is found across saved runs' '
    game A B 1-0 "" Round 1 | partie-stats --report match --save 1.run
    game B A 1-0 "" Round 1 | partie-stats --report match --save 2.run
    echo A,1,pairs | columns player,even,basis --merge --sprt 0,5 1.run 2.run
'

# Release 0.1.2 saved these runs, of format 1, from the games beside them.
old=$fixtures/stats

check 'runs of format 1 merge, alone and with new ones, for every report' '
    for report in $(reports) groups; do
        question=--report=$report
        [ "$report" != groups ] || question=--by=White,year
        partie-stats "$question" "$old/good-club.pgn" >expected
        partie-stats --merge "$old/good-$report.run" >actual
        cmp expected actual
        partie-stats "$question" "$old/good-club.pgn" "$old/good-club.pgn" >expected
        partie-stats "$question" --save new.run "$old/good-club.pgn"
        partie-stats --merge --save both.run "$old/good-$report.run" new.run
        partie-stats --merge both.run >actual
        cmp expected actual
    done
'

check 'a crosstable of format 1 keeps its forfeits and byes' '
    partie-stats --report crosstable "$old/good-unplayed.pgn" >expected
    partie-stats --merge "$old/good-unplayed.run" >actual
    cmp expected actual
'

check "a run of format 1 with --player gives White's score under its old name, and says so" '
    echo 2024,3,83.3 | columns year,games,score --merge "$old/good-player.run" 2>err
    contains err "not those of --player"
    partie-stats --by year --player Boris --save new.run "$old/good-club.pgn"
    echo 3,50.0 | columns games,side_score --merge new.run
    partie-stats --merge --save both.run new.run "$old/good-player.run"
    echo 6,83.3 | columns games,score --merge both.run 2>err
    contains err "not those of --player"
'

event="it's --player night"
check 'the word --player inside a value does not make a run that of a player' '
    partie-stats --by White --event "$event" --save new.run a.pgn
    partie-stats --merge new.run >actual
    contains actual "${tab}score"
'

check 'a run with different options is refused' '
    partie-stats --by Black --save other.run b.pgn
    refused "other.run: saved with different options: its --by is \"Black\", not \"White\"" \
        --merge a.run other.run
    partie-stats --by White --result 0-1 --save other.run b.pgn
    refused "its selection is" --merge a.run other.run
    refused "its report is" --merge --report players a.run
    refused "its selection is" --merge --by White --since 2000 a.run
    echo 1 | columns games --merge --by White --result 0-1 other.run
'

check 'a list of positions is known by its text, not by its name' '
    echo e4 >one.txt && echo e4 >same.txt && echo d4 >other.txt
    for list in one same other; do
        partie-stats --by White --positions $list.txt --save $list.run a.pgn
    done
    echo 2 | columns games --merge one.run same.run
    refused "its selection is" --merge one.run other.run
'

check 'a file that is damaged, cut, empty, newer or of another kind is refused' '
    sed "/^key/s/ 1 / 2 /" a.run >bad.run
    refused "bad.run:6: the saved run is damaged" --merge bad.run
    sed "\$d" a.run >bad.run
    refused "cut short" --merge bad.run
    sed "1s/2/3/" a.run >bad.run
    refused "another format" --merge bad.run
    sed "/^key/s/ 1 / 18446744073709551615 /" a.run >bad.run
    refused "too large" --merge bad.run
    : >bad.run
    refused "not a saved run" --merge a.run bad.run
    refused "not a saved run" --merge a.pgn
'

check 'a failed run leaves the saved file as it was, and games are never saved over' '
    cp a.run kept.run
    exits 2 partie-stats --save kept.run a.pgn absent.pgn
    cmp a.run kept.run
    refused "would replace the input" --save a.pgn a.pgn
'

check 'an event or a page that is too large for --memory is refused' '
    awk "BEGIN { for (i = 0; i < 8000; i++) print \"[White \\\"\" i \"\\\"]\n\n*\n\" }" >in.pgn
    refused "too large to rank within --memory" --report crosstable --memory 1M in.pgn
    refused "too many rows to draw" --report players --to html --memory 1M in.pgn
'

check 'a saved run names the last ply as the option does' '
    echo "1. e4 *" | partie stats --ply last -e check --to html >page.html
    contains page.html "--ply last"
'

finish
