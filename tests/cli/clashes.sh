#!/bin/sh
# No output may replace a file that the same command uses for something else.
. "$(dirname "$0")/lib.sh"

cp "$top/seeds/classics.pgn" games.pgn && cp games.pgn other.pgn
partie index -q games.db games.pgn && cp games.db other.db && partie book make -o book.bin games.pgn
printf 'A\tB\n' >map.tsv
printf 'e4\n' >list.txt
printf 'B00\tOpen\t1. e4\n' >eco.tsv
cksum ./* >"$scratch/sums"

# refused ARGUMENT...: partie stops with a usage error, and no file is changed or made.
refused() {
    exits 2 partie "$@" >/dev/null 2>"$scratch/err" && contains "$scratch/err" --help &&
        cksum ./* | same "$scratch/sums"
}

check 'a database is never replaced' '
    for option in -o --rejects --tally; do
        refused index games.db games.pgn --info "$option" games.db
        refused query games.db --novelty games.pgn "$option" ./games.db
        refused convert games.db "$option" games.db
    done
    refused index new.db games.pgn --tally ./new.db
    refused query other.db --db games.db -o games.db
'

check 'a report does not replace the games that it is about' '
    for command in check stats "grep -c" "grep -l" "split --every 5" "book make" "book suite"; do
        refused $command games.pgn -o games.pgn
    done
    refused index games.db games.pgn --info -o games.pgn
    refused query games.db --novelty games.pgn -o games.pgn
    refused book dump book.bin -o book.bin
    refused book probe book.bin -o book.bin
'

check 'a side output replaces no input, standard input included' '
    for command in "repair --log" "uniq --log" "stats --save" "convert --rejects" "check --tally"; do
        refused $command games.pgn games.pgn
        refused $command games.pgn <games.pgn
    done
'

check 'a file that an option reads is not replaced' '
    refused uniq --against other.pgn games.pgn -o other.pgn
    refused tag --map map.tsv games.pgn -o map.tsv
    refused grep --positions list.txt games.pgn -o list.txt
    refused tag --add eco --openings eco.tsv games.pgn -o eco.tsv
'

check 'two outputs are not one file, however it is spelled' '
    for option in --rejects --tally --log; do
        refused uniq games.pgn -o ./new.pgn "$option" ../work/new.pgn
    done
    ln -s new.pgn "$scratch/work/.link"
    refused uniq games.pgn -o .link --rejects new.pgn
    exits 2 partie split --every 1000 games.pgn -o part-0001.pgn
    partie uniq games.pgn -o /dev/null --rejects /dev/null --log /dev/null
'

check 'output is not appended to an input' '
    exits 2 partie convert games.pgn >>games.pgn
    cksum ./* | same "$scratch/sums"
'

check 'games, books and saved runs may be rewritten in place' '
    for command in convert "grep --since 1000" "tag --set A=b" sort uniq repair; do
        partie $command other.pgn -o other.pgn
        prints "$(partie check games.pgn)" partie check other.pgn
    done
    cp book.bin copy.bin
    partie book merge -o copy.bin copy.bin book.bin
    cmp copy.bin book.bin
    partie stats --save a.stats games.pgn
    partie stats --merge --save a.stats a.stats
    prints "$(partie stats games.pgn)" partie stats --merge a.stats
'

finish
