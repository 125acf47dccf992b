#!/bin/sh
# Compressed files and archives, as the usual programs make them, and damaged input.
. "$(dirname "$0")/lib.sh"

# games FIRST LAST: games whose White tags are those numbers. The comments repeat after about
# 40 kB, which is too far for Deflate but not for Deflate64.
games() {
    awk -v first="$1" -v last="$2" 'BEGIN {
        for (n = first; n <= last; n++) {
            srand(n % 500)
            printf "[Event \"e\"]\n[White \"%d\"]\n\n1. e4 {%.9f %.9f %.9f} e5 *\n\n", n,
                rand(), rand(), rand()
        }
    }'
}

column() {
    partie convert --to tsv --no-header --fields "$@"
}

# gives_all FILE: FILE has the games of a.pgn and b.pgn, by its name and through a pipe.
gives_all() {
    column White "$1" >actual
    cmp all actual
    dd if="$1" 2>/dev/null | column White >actual
    cmp all actual
}

# refused FILE TEXT: reading FILE is an error whose message has TEXT.
refused() {
    exits 2 column White "$1" >actual 2>err
    contains err "$1"
    contains err "$2"
}

# overwrite FILE OFFSET: puts standard input there.
overwrite() {
    dd of="$1" bs=1 seek="$2" conv=notrunc 2>/dev/null
}

size() {
    wc -c <"$1"
}

games 1 2000 >a.pgn
games 2001 2010 >b.pgn
seq 2010 >all

check_with xz 'xz is read in all its streams, and written' '
    xz -0c a.pgn b.pgn >games.xz
    gives_all games.xz
    partie convert a.pgn b.pgn -o out.pgn.xz
    xz -dc out.pgn.xz >out.pgn
    gives_all out.pgn
'

check_with 7z 'zip is read with each method of 7-Zip' '
    for method in Copy Deflate Deflate64 BZip2 LZMA PPMd; do
        7z a -bso0 -tzip -mx1 -mm=$method $method.zip a.pgn b.pgn
        gives_all $method.zip
    done
'

check_with 7z 'Deflate64 may be mixed with folders and other methods, and gives no messages' '
    mkdir -p mixed/sub
    cp a.pgn mixed/1.pgn
    : >mixed/2.pgn
    cp b.pgn mixed/sub/3.pgn
    7z a -bso0 -mm=Deflate64 mixed.zip mixed
    7z a -bso0 -mm=Deflate mixed.zip b.pgn
    column White mixed.zip >actual 2>err
    seq 2001 2010 | cat - all | same actual
    holds err
'

check_with 7z '7z is read, solid or not' '
    for option in ms=on ms=off m0=PPMd m0=BZip2 m0=Copy; do
        7z a -bso0 -mx1 -$option $option.7z a.pgn b.pgn
        gives_all $option.7z
    done
'

check_with zip 'zip is read with zip64 records, a long comment, padding, or from a stream' '
    zip -q -fz wide.zip a.pgn b.pgn
    gives_all wide.zip
    seq 6000 | zip -q -z comment.zip a.pgn b.pgn
    gives_all comment.zip
    head -c 20000 /dev/zero | cat wide.zip - >padded.zip
    gives_all padded.zip
    cat a.pgn b.pgn | zip -q | cat >stream.zip
    gives_all stream.zip
'

check_with 'tar gzip' 'tar is read without its links, also compressed or joined' '
    mkdir folder
    cp a.pgn b.pgn folder
    ln -s a.pgn folder/soft.pgn
    ln folder/a.pgn folder/hard.pgn
    for format in ustar gnu pax; do
        tar --format=$format -C folder -czf games.tgz a.pgn soft.pgn hard.pgn b.pgn
        gives_all games.tgz
    done
    tar -cf a.tar a.pgn
    tar -cf b.tar b.pgn
    cat a.tar b.tar >joined.tar
    gives_all joined.tar
'

check_with 'tar gzip xz 7z' 'archives may be nested, and the name of a game shows the way' '
    games 1 1 >Грюнфельд.pgn
    LC_ALL=C.UTF-8 7z a -bso0 -tzip -mm=Deflate64 1.zip Грюнфельд.pgn
    LC_ALL=C.UTF-8 7z a -bso0 2.7z Грюнфельд.pgn 1.zip
    tar --format=pax -cJf 3.tar.xz ./2.7z Грюнфельд.pgn
    column file 3.tar.xz >actual
    holds actual 3.tar.xz/2.7z/1.zip/Грюнфельд.pgn 3.tar.xz/2.7z/Грюнфельд.pgn \
        3.tar.xz/Грюнфельд.pgn
'

check_with 'tar gzip xz 7z' 'an archive that is cut, changed or followed by games is an error' '
    7z a -bso0 -mx1 whole.7z a.pgn
    7z a -bso0 -mm=Copy stored.7z a.pgn
    7z a -bso0 -mx1 whole.zip a.pgn
    7z a -bso0 -mx1 -mm=Deflate64 whole64.zip a.pgn
    tar -czf whole.tgz a.pgn
    xz -0c a.pgn >whole.xz
    for file in whole.7z stored.7z whole.zip whole64.zip whole.tgz whole.xz; do
        for lost in 1 30 $(($(size $file) / 2)); do
            head -c $(($(size $file) - lost)) $file >cut
            refused cut truncated
        done
        cp $file changed
        printf 77 | overwrite changed 3000
        refused changed corrupt
        cat $file b.pgn >appended
        refused appended follow
    done
'

check_with 'zip 7z' 'joined zip or 7z archives are an error, and not read in part' '
    zip -q narrow.zip b.pgn
    zip -q -fz zip64.zip b.pgn
    7z a -bso0 small.7z b.pgn
    for file in narrow.zip zip64.zip small.7z; do
        cat $file $file >twice
        refused twice joined
    done
'

check_with 'tar gzip' 'a tar archive needs its end, and its gzip checksum counts' '
    tar --format=ustar -cf two.tar b.pgn a.pgn
    head -c $((512 + ($(size b.pgn) + 511) / 512 * 512)) two.tar >between.tar
    refused between.tar "no end marker"
    head -c 50000 two.tar >inside.tar
    refused inside.tar inside.tar/a.pgn
    cat two.tar b.pgn >appended.tar
    refused appended.tar "tar data"
    gzip -c two.tar >two.tgz
    printf 0000 | overwrite two.tgz $(($(size two.tgz) - 8))
    refused two.tgz "corrupt gzip data"
'

check_with 7z 'an encrypted archive is an error' '
    7z a -bso0 -psecret secret.7z b.pgn
    7z a -bso0 -psecret -mhe hidden.7z b.pgn
    7z a -bso0 -psecret -mem=AES256 secret.zip b.pgn
    for file in secret.7z hidden.7z secret.zip; do
        refused $file encrypted
    done
'

check 'an empty file is an error only if it is named like a compressed one' '
    for file in empty.pgn.zst empty.GZ empty.bz2 empty.xz empty.zip empty.7z empty.tar; do
        : >$file
        refused $file "has 0 bytes"
    done
    : >empty.pgn
    partie convert empty.pgn -o none.pgn.gz
    column White empty.pgn none.pgn.gz >actual
    holds actual
'

check_with 'gzip iconv' 'a run of NUL bytes is an error, after the games before it' '
    { cat a.pgn && head -c 512 /dev/zero; } >tail.pgn
    cat tail.pgn b.pgn >hole.pgn
    gzip -c hole.pgn >hole.gz
    for file in tail.pgn hole.pgn hole.gz; do
        refused $file "a run of NUL bytes follows byte $(size a.pgn) "
        seq 2000 | same actual
    done
    iconv -f UTF-8 -t UTF-16 hole.pgn >wide.pgn
    refused wide.pgn "a run of NUL bytes"
'

check_with 'gzip zstd bzip2 xz zip 7z' 'compressed data after plain games is an error' '
    for program in gzip zstd bzip2 xz; do
        $program -c b.pgn | cat a.pgn - >mixed.pgn
        refused mixed.pgn "$program data follows byte $(size a.pgn) "
    done
    for kind in zip 7z; do
        7z a -bso0 after.$kind b.pgn
        cat a.pgn after.$kind >mixed.pgn
        refused mixed.pgn "$kind archive follows byte $(size a.pgn) "
    done
'

check_with ldd 'no tool loads the archive libraries at its start' '
    ldd "$build/partie-query" "$build/partie-convert" >libraries
    contains libraries libc.so
    lacks libraries libarchive
    lacks libraries libunarr
'

finish
