#!/bin/sh
# The databases of Scid: reading si4 and si5, and writing si4.
. "$(dirname "$0")/lib.sh"

games=$fixtures/good-scid.pgn

# write_si4 NAME [FILE...]: makes NAME.si4 of the FILEs, or of $games.
write_si4() {
    name=$1
    shift
    partie convert --to scid -o "$name.si4" "${@:-$games}"
}

scid() {
    tkscid "$top/tests/bench/scid.tcl" "$@"
}

# words NUMBER...: each as four bytes, the lowest first.
words() {
    for word; do
        for shift in 0 8 16 24; do
            printf '%b' "\\0$(printf %o $((word >> shift & 255)))"
        done
    done
}

# Debian's Scid cannot write si5, so this follows the description of the format. The first entry
# is deleted. The second is Chess960: 1. O-O O-O-O 2. Rf2, with a marker for only the first comment.
write_si5() {
    printf '\050Alpha\040B\351ta\054type1\011E\012S\0131' >"$1.sn5"
    printf 'old\363\002Me\0\001%s\0\012\014\011\013\001\051\017one\0caf\351\0' \
        '1r2k1r1/6p1/8/8/8/8/8/1R2K1R1 w KQkq - 0 1' >"$1.sg5"
    size=$(($(wc -c <"$1.sg5") - 3))
    {
        words 0 0 0 0 0 0 0 8 $((3 << 15)) 0 0 0 0 0
        words $((2 << 28)) 1 0 0 $((1 << 31)) $((2400 << 20 | 1999 << 9 | 12 << 5 | 31)) \
            $((1900 << 20 | 1990 << 9)) $((3 << 22 | 1 << 10)) $((size << 15)) 3 0 \
            $((4 << 18 | 3 << 16 | 1 + 136 * 131)) 0 0
    } >"$1.si5"
}

# overwrite FILE OFFSET BYTES
overwrite() {
    printf '%b' "$3" | dd of="$1" bs=1 seek="$2" conv=notrunc 2>/dev/null
}

check 'games come back whole from si4' '
    write_si4 club 2>errors
    holds errors
    partie convert club.si4 >actual
    cmp "$games" actual
'

check 'the main line is the same if variations or comments are not read' '
    write_si4 club
    for options in "--to uci" "--strip variations" "--strip comments"; do
        partie convert $options "$games" >expected
        partie convert $options club.si4 | cmp expected -
    done
'

check 'si5 is read with Chess960, flags, kinds of rating and comments that have no marker' '
    write_si5 five
    partie convert five.si5 >actual 2>errors
    same actual <<END
[Event "E"]
[Site "S"]
[Date "1999.12.31"]
[Round "1"]
[White "Alpha"]
[Black "Béta"]
[Result "1/2-1/2"]
[Annotator "Me"]
[BlackUSCF "1900"]
[ECO "B36"]
[EventDate "1990.??.??"]
[FEN "1r2k1r1/6p1/8/8/8/8/8/1R2K1R1 w KQkq - 0 1"]
[ScidFlags "T"]
[SetUp "1"]
[Variant "Chess960"]
[WhiteElo "2400"]

1. O-O {one} 1... O-O-O \$1 {café} 2. Rf2 1/2-1/2

END
    holds errors "partie-convert: five.si5: not read: 1 deleted game"
'

check '--encoding applies to names and comments' '
    write_si5 five
    partie convert --encoding windows-1251 five.si5 >actual
    contains actual "[Black \"Bйta\"]"
    contains actual "{cafй}"
'

check 'Cyrillic in a code page is detected beside a Western name' '
    write_si5 five
    echo "Каспаров, Гарри Кимович" | iconv -f UTF-8 -t CP1251 | tr -d "\n" >name
    { printf "\270\001" && cat name && printf "(Ren\351e\tE\nS\v1"; } >five.sn5
    partie convert --fields White,Black --no-header five.si5 >actual
    holds actual "Каспаров, Гарри Кимович${tab}Renée"
'

check_with tkscid 'Scid exports what partie wrote, and partie reads what Scid imported' '
    write_si4 ours
    scid export ours exported.pgn
    partie convert exported.pgn | cmp "$games" -
    scid import theirs "$games"
    partie convert theirs.si4 | cmp "$games" -
'

check_with tkscid 'the files equal those that Scid writes, with the summaries for its searches' '
    write_si4 ours
    scid import same "$games"
    for game in 0 1 2; do
        # Byte 25 has two spellings of "no EventDate", and byte 33 is a hint that we leave out.
        cmp -i $((182 + 47 * game)) -n 25 ours.si4 same.si4
        cmp -i $((182 + 47 * game + 26)) -n 7 ours.si4 same.si4
        cmp -i $((182 + 47 * game + 34)) -n 13 ours.si4 same.si4
    done
    cmp ours.sg4 same.sg4
    cmp -i 12 ours.sn4 same.sn4
'

check 'any file of the set may be named, in any case or in a zip, and a star reads it once' '
    mkdir set && write_si4 set/club
    mv set/club.sg4 set/CLUB.SG4
    prints 3 partie grep -c set/club.sn4
    prints 3 partie grep -c set/CLUB.SG4
    prints 3 partie grep -c set/*
    python3 -m zipfile -c club.zip set
    partie convert club.zip | cmp "$games" -
    rm set/club.sn4
    exits 2 partie convert set/club.si4 2>errors
    contains errors club.sn4
'

check 'shards divide the games, in order' '
    write_si4 club
    for part in 1 2 3 4; do partie convert --shard $part/4 club.si4; done | cmp "$games" -
'

check 'a damaged game is named by its number, and the others are read' '
    echo "1. e4 e5 * 1. d4 d5 * 1. c4 *" >short.pgn
    write_si4 short short.pgn
    # In the second record, Black now moves the queen through her own pawn.
    overwrite short.sg4 8 "\\0110"
    exits 3 partie convert --to uci short.si4 >actual 2>errors
    holds actual "e2e4 e7e5" c2c4
    contains errors "game 2 of the database is damaged: Black'"'"'s move 1 is not legal"
'

check 'a FEN with a byte that is not ASCII is damage' '
    write_si5 five
    overwrite five.sg5 50 "\\0271"
    exits 3 partie convert five.si5 2>errors
    contains errors "game 2 of the database is damaged: its tags cannot be read"
'

check 'each file may be cut short, and the games before the cut are read' '
    write_si4 cut && truncate -s -1 cut.sg4
    exits 3 partie grep -c cut.si4 >actual 2>errors
    holds actual 2
    contains errors "game 3 of the database is damaged: its moves lie past the end"
    write_si4 cut && truncate -s -1 cut.sn4
    exits 3 partie grep -c cut.si4 >actual 2>errors
    holds actual 2
    contains errors "game 2 of the database is damaged: the name file lacks"
    write_si4 cut && truncate -s -47 cut.si4
    exits 2 partie grep -c cut.si4 >actual 2>errors
    holds actual 2
    contains errors "cut.si4: is cut short: game 3"
    echo text >cut.si4
    exits 2 partie grep -c cut.si4 2>errors
    contains errors "cut.si4: is not the index of a Scid database"
'

check 'values that the index cannot hold are kept as other tags' '
    printf "[%s \"%s\"]\n" Date 2020.01.01 ECO "?" EventDate 1900.01.01 ScidFlags W2 \
        WhiteElo 4500 BlackElo - >odd.pgn
    echo "1. e4 *" >>odd.pgn
    write_si4 odd odd.pgn 2>errors
    holds errors
    partie convert odd.pgn >expected
    partie convert odd.si4 | cmp expected -
'

check 'what si4 cannot hold is counted and named' '
    {
        printf "[Variant \"Atomic\"]\n1. e4 *\n[Variant \"Atomic\"]\n1. d4 *\n"
        printf "[FEN \"1r2k3/8/8/8/8/8/8/4K3 w b - 0 1\"]\n1. Ke2 *\n"
        printf "[Date \"May 1900\"]\n[White \"%0254dé\"]\n[Result \"0-0\"]\n" 0
        echo "1. e4 \$1 \$22 \$23 \$24 \$25 \$26 \$27 \$28 {a} (1. d4) {b} *"
        printf "[Event \"Long\"]\n1. e4 {%0131072d} *\n" 0
    } >lossy.pgn
    exits 3 write_si4 lossy lossy.pgn 2>errors
    contains errors "2 games left out, because si4 holds no variants of chess (the first is game 1 "
    contains errors "1 game left out, because si4 does not have the castling of Chess960 (game 3 "
    contains errors "1 game left out, because si4 holds at most 128 KiB"
    for loss in "a tag was shortened" "the Date was changed" "the Result was moved" "a NAG was"; do
        contains errors "in 1 game $loss"
    done
    partie convert lossy.si4 >actual
    contains actual "[White \"$(printf %0254d 0)\"]"
    contains actual "[Date \"1900.??.??\"]"
    contains actual "[OriginalResult \"0-0\"]"
    contains actual "\$27 {a b} (1. d4) *"
'

check 'a record does not cross into the next block of 128 KiB' '
    printf "1. e4 {%0100000d} *\n" 1 2 >large.pgn
    write_si4 large large.pgn
    prints " 00 02 00 00" od -An -tx1 -j 229 -N 4 large.si4
    partie convert large.pgn >expected
    partie convert large.si4 | cmp expected -
'

check 'after a failure the old database is whole, and no other file is left' '
    mkdir safe && write_si4 safe/club && cat safe/* >before
    echo "1. e4 *" >one.pgn
    exits 2 write_si4 safe/club one.pgn missing.pgn
    exits 2 write_si4 safe/club safe/club.sg4
    exits 2 write_si4 safe/club --rejects safe/club.sn4 one.pgn
    # Only the game file is too large.
    printf "1. e4 {%0100000d} *\n" 1 >large.pgn
    (ulimit -f 50 && exits 2 write_si4 safe/club large.pgn)
    cat safe/* | cmp before -
    ls -A safe >actual
    holds actual club.sg4 club.si4 club.sn4
'

check '--to scid needs the name of an si4 file, and such a name needs --to scid' '
    exits 2 partie convert --to scid "$games" 2>errors
    contains errors "needs -o NAME.si4"
    exits 2 partie convert --to scid -o wrong.si5 "$games"
    test ! -e wrong.si5
    exits 2 partie sort -k White -o sorted.si4 "$games" 2>errors
    contains errors "use partie convert --to scid"
'

check 'grep and query write si4 too' '
    partie grep --player Saavedra --to scid -o found.si4 "$games"
    prints Saavedra partie convert --fields White --no-header found.si4
    partie index club.db "$games"
    partie query club.db --all --games --to scid -o all.si4
    partie convert all.si4 | cmp "$games" -
'

check 'the seeds of the fuzzer are the databases of these tests' '
    write_si4 seed && write_si5 seed
    for version in 4 5; do
        for file in si sn sg; do cat seed.$file$version && printf "\n=====\n"; done >si$version
        cmp si$version "$top/tests/fuzz/scid.seeds/si$version"
    done
'

check_shared 'the samples have the games that other programs found in them' '
    for index in "$shared"/corpus/formats/scid/*.si[45]; do
        partie convert "${index%.*}.expected.pgn" --to uci >expected
        partie convert "$index" --to uci | cmp expected -
    done
'

check 'text is never written under the name of a file of a database' '
    for suffix in sg4 sn4 si5 sg5 sn5 cbh CBG cbp cko cbv 2cbh; do
        echo old >kept.$suffix
        exits 2 partie convert -o kept.$suffix "$games"
        exits 2 partie convert --to pgn -o kept.$suffix "$games"
        holds kept.$suffix old
    done
'

finish
