#!/bin/sh
# Compressed input and output on several threads, held against the usual programs.
. "$(dirname "$0")/lib.sh"
. "$top/tests/cli/curate-lib.sh"

# 9 MB, which is three frames of zstd and five of gzip.
note=$(printf '%0900d' 0)
many 9500 7 | sed "s/^1\. e4/{$note} &/" >games.pgn
many 300 7 >small.pgn

# all_games OPTION... FILE...: copies the games as they are.
all_games() {
    partie grep -e 'White != ""' "$@"
}

check_with 'zstd pzstd gzip' 'output is in frames, and is the same for any number of threads' '
    for suffix in zst gz; do
        all_games -j1 -o one.$suffix games.pgn
        all_games -j2 -o two.$suffix games.pgn
        cmp one.$suffix two.$suffix
    done
    gzip -dc two.gz | cmp - games.pgn
    zstd -dc two.zst | cmp - games.pgn
    pzstd -qdc -p2 two.zst | cmp - games.pgn
    zstd -lv two.zst >list
    contains list "Zstandard Frames: 3"
    contains list "Skippable Frames: 3"
'

check_with pzstd 'the frames of pzstd are read from a file and from a pipe' '
    pzstd -q -1 -p1 games.pgn -o frames.zst
    all_games -j3 frames.zst | cmp - games.pgn
    cat frames.zst | all_games -j3 | cmp - games.pgn
'

check_with zstd 'a shard reads only its own frames, and counts lines from its start' '
    for part in 1 2 3; do
        game "broken$part" A B "1. Ke2 *" | cat small.pgn - | sed "s/^1\. e4/{$note} &/" | zstd -q
    done >three.zst
    for part in 1 2 3; do
        partie grep --shard $part/3 --tally tally$part -e "White != \"\"" three.zst
    done >joined
    zstd -dc three.zst | cmp - joined
    prints "903 $(wc -l <joined)" awk "FNR == 2 { g += \$1; l += \$2 } END { print g, l }" tally?
    head -c -6 three.zst >cut.zst
    all_games --shard 1/3 cut.zst >out
    exits 2 all_games --shard 3/3 cut.zst >out 2>err
    contains err "partie-grep: cut.zst: truncated zstd data: the file ends too early"
'

check_with zstd 'a file that ends after the header that pzstd gives a frame is truncated' '
    game a A B "1. e4 e5 1-0" | zstd -q >frame
    size=$(printf "\\%03o" "$(wc -c <frame)")
    printf "P*M\030\004\000\000\000$size\000\000\000" >header
    cat header frame header frame >whole.zst
    for bytes in 0 2; do
        head -c $bytes frame | cat whole.zst header - >cut.zst
        for threads in 1 2; do
            gives "a a" all_games -j$threads whole.zst
            exits 2 all_games -j$threads cut.zst >out 2>err
            contains err "cut.zst: truncated zstd data"
            exits 2 all_games -j$threads - <cut.zst >out 2>err
        done
        exits 2 all_games --shard 2/2 cut.zst >out 2>err
    done
'

check_with zstd 'with fewer frames than shards, or from a pipe, a shard keeps every nth game' '
    for id in a b c d; do game $id A B "1. e4 *" | zstd -q; done >four.zst
    gives "b" all_games --shard 2/5 four.zst
    gives "b d" all_games --shard 2/2 - <four.zst
'

check_with zip 'the members of a zip archive give the same games and errors on several threads' '
    mkdir members
    for n in 1 2 3 4 5; do tail -n $((n * 1400)) games.pgn >members/$n.pgn; done
    echo "Games of the week" >members/3.txt
    zip -q plain.zip members/*
    zip -q - members/* | cat >piped.zip
    for archive in plain.zip piped.zip; do
        all_games -j3 $archive >out
        cat members/*.pgn | cmp - out
        for at in 16 700 3000; do
            cp $archive bad.zip
            printf damage | dd of=bad.zip bs=1 seek=$((at + 30)) conv=notrunc 2>/dev/null
            all_games -j1 bad.zip >wanted 2>&1 || echo "status $?" >>wanted
            all_games -j3 bad.zip >out 2>&1 || echo "status $?" >>out
            cmp wanted out
        done
        contains out "status 2"
    done
'

finish
