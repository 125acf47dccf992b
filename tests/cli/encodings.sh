#!/bin/sh
# How bytes become text. The inputs are made from UTF-8 by iconv, which gives the expected names.
. "$(dirname "$0")/lib.sh"

# game WHITE BLACK [COMMENT]
game() {
    printf '[Event "Open"]\n[White "%s"]\n[Black "%s"]\n[Result "1-0"]\n\n' "$1" "$2"
    printf '1. e4 {%s} e5 1-0\n\n' "${3-fine}"
}

# saved ENCODING: standard input in that encoding.
saved() {
    iconv -f UTF-8 -t "$1"
}

# repeated COUNT FILE
repeated() {
    yes "$2" | head -n "$1" | xargs cat
}

# reads_as EXPECTED FILE [OPTION...]: FILE has the same games as EXPECTED, which is in UTF-8.
reads_as() {
    partie convert "$1" >wanted
    shift
    partie convert "$@" >got
    cmp got wanted
}

game 'Hübner, Jürgen' 'Lefèvre, Zoë' '„Weiß“ – très bien, ½' >western
game 'Соколов, Андрей' 'Морозова, Ирина' 'Белые стоят лучше' >russian
game '王小明' '李建国' '白方的局面比较好，黑方应该进攻。' >chinese
game 'Dvořák, Jiří' 'Černý, Zbyněk' >czech
game 'Jörg Ünal' 'Łukasz 王' 'Ход ♘' >unicode
game A B >ascii

check 'the common encodings are read with no option and no warning' '
    for pair in western:CP1252 russian:CP1251 chinese:GBK unicode:UTF-16 unicode:UTF-16LE \
        unicode:UTF-16BE unicode:UTF-32; do
        saved "${pair#*:}" <"${pair%:*}" >in
        reads_as "${pair%:*}" in
        partie check --strict in
    done
'

check 'files in any two encodings may be joined' '
    { printf "\357\273\277" && cat unicode; } >marked
    pairs="western:CP1252 russian:CP1251 chinese:GBK unicode:UTF-8 marked:UTF-16LE marked:UTF-16BE"
    for first in $pairs; do
        for second in $pairs; do
            cat "${first%:*}" "${second%:*}" >both
            { saved "${first#*:}" <"${first%:*}" && saved "${second#*:}" <"${second%:*}"; } >in
            reads_as both in || { echo "$first, then $second" && false; }
        done
    done
'

check 'UTF-16 without a mark is found after 8-bit text, at any offset in a block' '
    for order in LE BE; do
        for size in 1 32680 32681 32682 32683 32684 32685 32686 32687 32688; do
            game A B "$(printf "%${size}s" x)" >first
            cat first unicode ascii >all
            { cat first && saved "UTF-16$order" <unicode && cat ascii; } >in
            reads_as all in
        done
    done
'

check 'a joined UTF-16 file may start with text that is not ASCII' '
    { printf "\357\273\277{Партия}\n" && cat unicode; } >marked
    cat ascii marked >all
    for order in LE BE; do
        { cat ascii && saved "UTF-16$order" <marked; } >in
        reads_as all in
    done
'

check 'Spanish, Portuguese and Nordic names are no reason for a warning' '
    for name in "Peña, Iñaki" "João Magalhães" "Åström, Bjørn" "Hübner" "Lefèvre, à vous"; do
        game "$name" "José" | saved CP1252 >in
        partie check --strict in
    done
'

check 'a file whose encoding is not certain is replaced only in its own bytes' '
    saved CP1250 <czech >in
    cp in before
    exits 2 partie tag --set Site=Brno in -o in 2>messages
    contains messages --encoding
    cmp in before
    partie sort -k White in -o in
    cmp in before
    partie tag --encoding CP1250 --set Site=Brno in -o in
    contains in "Dvořák, Jiří"
'

check 'a stray byte in UTF-8 changes no other character, also on its own line' '
    game "Jörg Ünal" "Иван Петров" "Jörg@s idea, 王" >text
    sed "s/@/$(printf "\342\200\231")/" text >expected
    tr @ "\222" <text >in
    reads_as expected in
    game "Иван @етров" B | sed "s/@/$(printf "\320")/" >in
    prints "Иван Ðетров" partie convert --to tsv --no-header --fields White in
    exits 1 partie check --strict in
'

check 'bytes of a code page that are valid UTF-8 by chance are read in the code page' '
    game "Müller" "Jäger" "besser für
Weiß…" >text
    saved CP1252 <text >in
    reads_as text in
    { game "卢伟" "陆平" && cat chinese; } >text
    saved GBK <text >in
    reads_as text in
'

check 'the second byte of a GBK character is never a brace or a backslash' '
    { cat chinese && game "王昞" "李玥" "白方的 皚 局面"; } >text
    saved GBK <text >in
    reads_as text in
'

check 'Russian piece letters follow the code page of the names' '
    { cat russian && printf "[White \"Соколов\"]\n\n1. e4 e5 2. Кf3 Кc6 3. Сb5 *\n"; } >text
    saved CP1251 <text >in
    reads_as text in
'

check 'an encoding that is not certain is named once, and --encoding settles it' '
    game "Schäfer, Jörg" "Müller, Käthe" >german
    game "Yılmaz, Barış" "Şahin, Çağla" >turkish
    for pair in czech:CP1250 german:CP850 german:MACINTOSH turkish:CP1254 russian:KOI8-R; do
        saved "${pair#*:}" <"${pair%:*}" >one
        repeated 700 one >in
        partie convert in 2>messages >/dev/null
        prints 1 grep -c "was read as .*--encoding.*unsure-encoding" messages
        exits 1 partie check --strict one
        reads_as "${pair%:*}" one --encoding "${pair#*:}"
        partie check --strict one --encoding "${pair#*:}"
    done
'

check 'a byte order mark beats --encoding, also in a joined file' '
    { printf "\357\273\277" && cat unicode; } >marked
    reads_as unicode marked --encoding CP1250
    cat czech unicode czech >all
    saved CP1250 <czech >old
    cat old marked old >in
    reads_as all in --encoding CP1250
    { cat old && saved UTF-16 <unicode && cat old; } >in
    reads_as all in --encoding CP1250
'

check 'UTF-8 without a mark is not garbled by --encoding, also in a joined file' '
    for pair in czech:CP1250 russian:KOI8-R chinese:GBK western:CP1252 unicode:UTF-16LE; do
        reads_as unicode unicode --encoding "${pair#*:}"
        reads_as russian russian --encoding "${pair#*:}"
        saved "${pair#*:}" <"${pair%:*}" >old
        cat "${pair%:*}" unicode "${pair%:*}" >all
        cat old unicode old >in
        reads_as all in --encoding "${pair#*:}"
    done
'

check 'bytes that are valid UTF-8 by chance are read in the encoding that was given' '
    for pair in 卢伟:GBK JÓŹWIAK:CP1250 Weiß…:CP1252; do
        game "${pair%:*}" B >text
        saved "${pair#*:}" <text >in
        reads_as text in --encoding "${pair#*:}"
    done
'

check 'one name in Mac Roman is enough for a warning' '
    for name in Hübner Weiß José Schäfer Sánchez Ünal; do
        game "$name" B | saved MACINTOSH >in
        exits 1 partie check --strict in
    done
'

{ saved CP1252 <western && cat unicode ascii && saved CP1251 <russian; } >four
repeated 1500 four >large
cat western unicode ascii russian >four
repeated 1500 four >large-utf8

check 'threads, pipes and shards change nothing' '
    reads_as large-utf8 large -j1
    reads_as large-utf8 large -j3
    dd if=large bs=999 2>/dev/null | partie convert | cmp - wanted
    for part in 1 2 3; do
        partie convert --shard "$part/3" large
    done >got
    cmp got wanted
'

check 'copied and rejected games keep their bytes' '
    partie grep -e "plies > 0" large >got
    cmp got large
    partie sort -k Event --memory 1M large >got
    cmp got large
    sed "s/e5/Ke7/" large >broken
    partie convert -q --skip-broken --rejects got broken
    cmp got broken
'

check 'uniq merges games in a code page as text, and copies the others as they are' '
    game "Соколов, Андрей" "Морозова, Ирина" "Другой комментарий" >other
    cat russian other | saved CP1251 | partie uniq >got
    contains got "Белые стоят лучше"
    contains got "Другой комментарий"
    contains got "Соколов, Андрей"
    saved CP1251 <russian >one
    cat one one | partie uniq >got
    cmp got one
'

finish
