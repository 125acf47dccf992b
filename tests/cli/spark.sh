#!/bin/sh
# The planning and merging of partie-spark, which need no Spark.
. "$(dirname "$0")/lib.sh"
. "$top/tests/cli/curate-lib.sh"

# as_one TOOL ARGUMENT...: the tasks print what one run does, and end as it does.
as_one() {
    status=0
    partie "$@" >wanted 2>said || status=$?
    exits "$status" partie spark --local --task-size "${task_size-12K}" "$@" >out 2>err
    same out <wanted
    grep -v '^partie-' said >wanted || :
    grep -v '^partie-' err | same wanted
}

for n in 1 2 3; do
    many 150 7
    game "broken$n" C D "1. e4 Ke7 *"
done >big.pgn
game last E F "1. d4+ 1-0" >small.pgn

check_with 'python3 gzip' 'large files of plain PGN are cut, and a gzip file is one task' '
    gzip -c big.pgn >big.gz
    partie spark --plan --task-size 16K check -qj2 --to json big.pgn small.pgn >out
    tr "\t" " " <out >rows
    holds rows "task shard file" "1 1/3 big.pgn" "2 2/3 big.pgn" "3 3/3 big.pgn" "4 1/1 small.pgn"
    partie spark --plan --task-size 100 check big.gz | tr "\t" " " >rows
    holds rows "task shard file" "1 1/1 big.gz"
'

check_with python3 'check gives the lines, game numbers and sums of a single run, in each form' '
    for form in text json github; do as_one check --to "$form" big.pgn small.pgn big.pgn; done
    contains out "game 453,"
    as_one check small.pgn
    holds out "1 game, 1 ply, 0 errors, 1 warning"
'

check_with python3 'grep gives the games, the count, the files and the table of a single run' '
    as_one grep -e "Round == 3" big.pgn small.pgn
    as_one grep -c --white A big.pgn small.pgn
    as_one grep -l --white A big.pgn small.pgn
    as_one grep --to csv --fields Id,plies -e "plies > 0" big.pgn small.pgn
    as_one grep --fields Id big.pgn
    as_one grep --white Nobody big.pgn
'

check_with 'python3 gzip' 'compressed parts and rejects are joined' '
    exits 3 partie grep -e "plies > 0" --rejects wanted big.pgn >games
    exits 3 partie spark --local --task-size 12K grep -e "plies > 0" --rejects rejects \
        -o out.gz big.pgn 2>err
    gzip -dc out.gz | same games
    same rejects <wanted
    contains err "big.pgn, part 3 of 3: 1 broken game left out"
'

check_with 'python3 zstd' 'zstd frames are divided into tasks, which give what a single run does' '
    split -n 8 --filter "zstd -q" big.pgn >frames.zst
    zstd -qc big.pgn >whole.zst
    partie spark --plan --task-size 1 check frames.zst whole.zst | tail -n 2 | tr "\t" " " >rows
    holds rows "8 8/8 frames.zst" "9 1/1 whole.zst"
    task_size=1K
    as_one check frames.zst
    as_one grep -e "Round == 3" frames.zst
    as_one stats --by Round frames.zst
'

check_with python3 'stats adds the parts up' '
    as_one stats --by Round --white A --to csv big.pgn small.pgn
    as_one stats --lang de --position "1. e4 e5 2. Sf3" --skip-broken big.pgn small.pgn
'

check_with python3 'index merges the parts, or keeps them' '
    exits 3 partie index one.db big.pgn small.pgn big.pgn
    partie convert one.db >games
    exits 3 partie spark --local --task-size 12K index merged.db big.pgn small.pgn big.pgn
    partie convert merged.db | same games
    partie spark --local --task-size 12K --keep-parts index --skip-broken --keep-duplicates \
        parts big.pgn small.pgn
    prints "parts/0001.db parts/0002.db parts/0003.db parts/0004.db" echo parts/*
    partie convert --skip-broken big.pgn small.pgn >games
    partie convert parts/* | same games
'

check_with python3 'after trouble in one task, the output is as it was and no part is left' '
    echo old >kept
    printf "\375\067\172\130\132\000" >bad.xz
    exits 2 partie spark --local grep -o kept --white A big.pgn bad.xz 2>err
    contains err bad.xz
    holds kept old
    prints ".partie-*" echo .partie-*
'

check_with python3 'what tasks cannot do is refused before any runs' '
    exits 2 partie spark grep -m1 big.pgn 2>err
    holds err "partie-spark: --max-count cannot be spread over tasks"
    exits 2 partie spark check
    exits 2 partie spark grep -o big.pgn big.pgn
    exits 2 partie spark --task-size 1K check --disable nothing big.pgn 2>err
    prints 1 grep -c "is not a message code" err
'

check_with python3 'the outputs have the guard of the tools' '
    echo "1. d4" >list && cp small.pgn other.pgn && partie index -q guarded.db small.pgn
    cksum list other.pgn guarded.db >sums
    exits 2 partie spark --local grep --positions list --rejects list small.pgn
    exits 2 partie spark --local check --rejects new -o ./new small.pgn
    exits 2 partie spark --local stats --save other.pgn other.pgn
    exits 2 partie spark --local index --rejects guarded.db guarded.db small.pgn
    exits 2 partie spark --local grep other.pgn >>other.pgn
    cksum list other.pgn guarded.db | same sums
'

check_with 'python3 gzip' 'an output may be a descriptor, a pipe or compressed, and needs no standard error' '
    echo first >log
    partie spark --local grep -c -o /dev/fd/3 small.pgn 3>>log
    holds log first 1
    mkfifo pipe
    timeout 60 partie spark --local grep -c -o pipe small.pgn &
    prints 1 cat pipe
    wait $!
    partie spark --local check -o sum.gz small.pgn 2>&-
    prints "1 game, 1 ply, 0 errors, 1 warning" gzip -dc sum.gz
'

check_with python3 'the fields number and line count from the start of the file' '
    as_one grep --fields number,line big.pgn
    as_one grep -c -e "number > 400" big.pgn
'

finish
