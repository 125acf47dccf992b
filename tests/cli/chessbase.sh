#!/bin/sh
# ChessBase databases and archives as input, and what all sets of files have in common.
. "$(dirname "$0")/lib.sh"

python3 -B "$top/tests/cli/chessbase_writer.py" . || exit 1

movetext() {
    partie convert -q "$@" | awk '!/^\[[A-Z]/ && NF { printf "%s%s", gap, $0; gap = " " }
        !NF && gap { print ""; gap = "" }'
}

table() {
    fields=$1
    shift
    partie convert -q --to csv --no-header --fields "$fields" "$@"
}

# copy FOLDER: makes FOLDER, with a copy of the database "club".
copy() {
    mkdir "$1" && cp club.cb[!v] "$1"
}

# patch FILE OFFSET BYTES: BYTES has octal escapes.
patch() {
    printf '%b' "$3" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none
}

cat >club.moves <<'END'
{Start} 1. e4 $1 $14 {[%csl Gd5,Ra1] [%cal Yg1f3]} 1... c5 {[%emt 0:01:05] [%eval -0.35,20]} (1... c6 2. d4 $142) (1... Nf6 2. e5) 2. Nf3 {Schön: Nc3 [#] costs £5} 2... d6 ({Or} 2... Nc6 3. Bb5 (3. --)) 3. d4 1-0
30. exd6 Ra7 31. g8=Q+ Kd7 32. Qg1 Ra6 33. Qd5 $18 *
1-0
1. O-O O-O-O 1/2-1/2
END

check 'moves, variations, comments, symbols and arrows come in the order of PGN' '
    movetext club.cbh >actual
    cmp club.moves actual
'

check 'the header becomes tags' '
    partie convert -q club.cbh >all
    sed "/^$/,\$d" all | tr -d "[]\"" | sort >actual
    holds actual "Annotator Coach" "Black Dvořák" "Date 1999.03.14" "ECO B50" "Event Club Open" \
        "EventCountry SUI" "EventDate 1999.03.??" "EventRounds 7" "EventType swiss (rapid)" \
        "GameTitle Titel" "Result 1-0" "Round 3.1" "Site Bern" "SourceTitle Bulletin" \
        "TimeControl 40/5400:1800+30" "White Müller, Hans" "WhiteClock 0:01:31" "WhiteElo 2105" \
        "WhiteTeam Bern II"
    table id,Variant,Termination,FEN club.cbh >actual
    holds actual 1,,, "4,,,r3k3/6P1/8/3pP3/7B/8/8/1QQQK3 w q d6 0 30" 5,,forfeit, \
        "6,Chess960,,1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/RR3KR1 w KQkq - 0 1"
'

check 'Cyrillic is recognised, and --encoding names another code page' '
    table id,White club.cbh >actual
    contains actual 4,Таль
    table id,White --encoding latin1 club.cbh >actual
    contains actual 4,Òàëü
'

check 'what is not read is counted and named' '
    partie check club.cbh 2>err
    contains err "club.cbh: not read: 1 deleted game, 1 guiding text, 1 training question"
'

check 'all modes give the same game, and a damaged game does not stop the others' '
    game="1. e4 d5 (1... e5) 2. exd5 Nf6 3. Bb5+ c6 4. dxc6 Ne4 5. cxb7+ Nc6 6. bxa8=N Nc3"
    movetext modes.cbh | uniq -c | sed "s/^ *//" >actual
    holds actual "8 $game 7. Nxc3 e6 8. Nf3 Rg8 9. O-O *" "1 1. d4 d5 2. c4 *"
    exits 1 partie check modes.cbh >out 2>err
    contains err "game 9 of the database: Black'\''s move 3 is damaged or illegal"
    contains err "game 10 of the database: White'\''s move 1 is damaged or illegal"
    contains err "game 11 of the database: it is damaged, or neither chess nor Chess960"
    contains err "game 13 of the database: White'\''s move 6 is damaged or illegal"
    contains err "game 14 of the database: White'\''s move 6 is damaged or illegal"
    contains err "warning: game 12 of the database: its last move is followed by bytes"
'

check 'any file of the set may be named, in any letter case, and the set is read once' '
    copy upper
    mv upper/club.cbh upper/CLUB.CBH
    mv upper/club.cbp upper/Club.Cbp
    echo "[DescrCBG]" >upper/club.ini
    mkdir upper/club.html
    for name in upper/club.cbg upper/CLUB.CBH upper/club.ini "upper/*" "club.cbh club.cba"; do
        movetext $name >actual
        cmp club.moves actual
    done
    table id club.cbh modes.cbh club.cbg >actual
    prints 18 grep -c . actual
'

check 'a set may be in a zip or a ChessBase archive, also from a pipe' '
    python3 -m zipfile -c upper.zip upper
    python3 -m zipfile -c nested.zip club.cbv
    for name in upper.zip club.cbv nested.zip -; do
        movetext $name <club.cbv >actual
        cmp club.moves actual
    done
    [ ! -e ../inner.cbh ]
    partie check --strict upper.zip
'

check 'the shards together are the database' '
    for part in 1 2 3 4; do table id --shard $part/4 club.cbh; done >actual
    holds actual 1 4 5 6
'

check 'a missing file is named' '
    copy lacking
    rm lacking/club.cbc
    partie check lacking/club.cbh 2>err
    contains err "the names in the missing file lacking/club.cbc"
    rm lacking/club.cbh lacking/club.cbt
    exits 2 partie check lacking/* >out 2>err
    prints 1 grep -c "lacks the files club.cbh, club.cbt" err
'

check 'no output may replace a file of the set' '
    copy guarded
    exits 2 partie convert guarded/club.cbh -o guarded/club.cbg >out 2>err
    contains err "cannot write a ChessBase database"
    exits 2 partie convert guarded/club.cbh --rejects guarded/club.cbg >out 2>err
    contains err "would replace a file of the database"
    cmp club.cbg guarded/club.cbg
'

check 'an offset or a name outside its file spoils one game' '
    for at in 47 51 55; do
        copy damaged$at
        patch damaged$at/club.cbh $at "\0177"
        exits 3 partie convert --to csv --no-header --fields id damaged$at/club.cbh >out 2>err
        holds out 4 5 6
        contains err "game 1 of the database"
    done
'

check 'a cut index or archive and a wrong checksum are errors' '
    copy cut
    head -c 240 club.cbh >cut/club.cbh
    exits 2 partie convert --to csv --no-header --fields id cut/club.cbh >out 2>err
    holds out 1 4
    contains err "games 5 to 6 are missing"
    head -c -3 club.cbv >cut.cbv
    exits 2 partie check cut.cbv >out 2>err
    contains err "cut short"
    cp club.cbv wrong.cbv
    patch wrong.cbv 1760 "\0125\0125"
    exits 2 partie check wrong.cbv >out 2>err
    contains err "inner.cbh: is damaged"
'

check 'encrypted archives and the 2CBH format are refused by name' '
    tail -c +9 club.cbv | tee new.2cbh >locked.cbz
    exits 2 partie check locked.cbz new.2cbh >out 2>err
    contains err "locked.cbz: is an encrypted ChessBase archive; open it in ChessBase"
    contains err "new.2cbh: is part of a database in the 2CBH format"
'

check 'the seeds of the fuzzer are the files of these tests' '
    diff -r seeds "$top/tests/fuzz/chessbase.seeds"
'

check_shared 'real databases have the games that another program finds in them' '
    for name in features.cbh missing-end-marker.cbh promotions.cbh rare-modes.cbh twic1134.cbv; do
        sample=$shared/corpus/formats/chessbase/$name
        partie convert -q --to tsv --no-header --fields plies,final_fen "$sample" |
            cut -d" " -f1 >actual
        sed 1d "${sample%.*}.expected.tsv" | cut -f4,5 >expected
        cmp expected actual
    done
'

finish
