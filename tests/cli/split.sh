#!/bin/sh
. "$(dirname "$0")/lib.sh"
. "$top/tests/cli/curate-lib.sh"

check 'parts of so many games join up to the input, and are listed' '
    many 5 9 >in
    partie split --every 2 --prefix every/p in >list
    holds list "file${tab}games" "every/p0001.pgn${tab}2" "every/p0002.pgn${tab}2" \
        "every/p0003.pgn${tab}1"
    cat every/* | same in
'

check 'a part stays within its size, unless one game is larger' '
    many 9 9 >in
    size=$(($(wc -c <in) / 9))
    partie split --size $((size * 4)) --no-header --prefix size/ in | cut -f2 >counts
    holds counts 4 4 1
    partie split --size 1 --no-header --prefix tiny/ in | cut -f2 | uniq >counts
    holds counts 1
'

check 'each value has a part, in which the games keep their order' '
    {
        game 1 A B "*" Date=1972.07.11
        game 2 A B "*"
        game 3 A B "*" Date=1851.06.21
        game 4 A B "*" "Date=1972.??.??"
    } | partie split --by year --prefix years/ >list
    prints "1 4" ids years/1972.pgn
    prints 3 ids years/1851.pgn
    prints 2 ids years/unknown.pgn
'

check 'there may be more parts than open files, and more games than memory' '
    many 3000 300 >in
    sh -c "ulimit -n 20 && partie split -j2 --memory 64K --by Round --prefix lots/ in" >list
    prints 300 sh -c "ls -A lots | wc -l"
    prints "$(seq -s " " 300 300 3000)" ids lots/0.pgn
    partie sort -k Id lots/* | same in
'

check 'awkward values stay text, in one folder, and apart' '
    n=0
    for name in ../x "x" "X" "/x/" .. "=1+1" -rf "a b" "a${tab}b" "$(printf "\033[31m\342\200\256z")" \
        "\$(touch p)" Иванов unknown "?" "St. Louis 2.1."; do
        game $((n += 1)) "$name" B "*"
    done >in
    partie split --by White --prefix odd/ in >list
    ls -A odd >names
    holds names 1+1.pgn 31m_z.pgn St_Louis_2.1.pgn "X~3.pgn" _.pgn a_b.pgn "a_b~2.pgn" touch_p.pgn \
        unknown.pgn "unknown~2.pgn" x.pgn "x~2.pgn" "x~4.pgn" "~-rf.pgn" Иванов.pgn
    partie sort -k Id odd/* | same in
'

check 'long values that begin alike are kept apart' '
    stem=$(printf "é%.0s" $(seq 400))
    { game 1 "${stem}a" "$stem" "*"; game 2 "${stem}b" "$stem" "*"; } >in
    partie split --by White,Black --no-header --prefix long/ in | cut -f2 >counts
    holds counts 1 1
    partie sort -k Id long/* | same in
'

check_with gzip 'the suffix chooses the compression' '
    many 3 9 >in
    partie split --every 2 --prefix packed/ --suffix .pgn.gz in >list
    gzip -dc packed/0001.pgn.gz packed/0002.pgn.gz | same in
'

check 'after an error with an input or with one part, no file has changed' '
    many 5 9 >in
    mkdir -p safe/0003.pgn
    echo old >safe/0001.pgn
    exits 2 partie split --every 1 --prefix safe/ in
    exits 2 partie split --every 9 --prefix safe/ in absent
    { game 1 A B "*"; game 2 A B "{$(seq 2000)} *"; } >in
    exits 2 sh -c "ulimit -f 4 && partie split --every 1 --prefix safe/ in"
    ls -A safe >names
    holds names 0001.pgn 0003.pgn
    holds safe/0001.pgn old
'

check 'if the list cannot be written, no part is put in place' '
    many 4 2 >in
    mkdir unlisted
    exits 2 partie split --every 2 --prefix unlisted/ in >/dev/full
    exits 2 partie split --by Round --prefix unlisted/ in -o /dev/full
    prints unlisted find unlisted
'

check 'a part never replaces an input' '
    many 2 9 >part-0001.pgn
    exits 2 partie split --every 1 part-0001.pgn
    prints "1 2" ids part-0001.pgn
'

check 'one way to split must be chosen' '
    exits 2 partie split
    exits 2 partie split --every 2 --by year
'

finish
