#!/bin/sh
# A database beside other files, other programs and plain SQL.
. "$(dirname "$0")/lib.sh"

# rounds FIRST LAST: games of about 500 bytes. Odd rounds open with 1. e4, even ones with 1. d4.
rounds() {
    awk -v first="$1" -v last="$2" 'BEGIN {
        for (i = first; i <= last; i++)
            printf "[Round \"%d\"]\n[Date \"2001.01.01\"]\n\n1. %s {%0400d} e5 2. Qd%d 1-0\n\n",
                i, i % 2 ? "e4" : "d4", 0, 2 + i % 2
    }' | sed 's/Qd3/Qh5/'
}

rounds 1 40 >forty.pgn
rounds 41 42 >two.pgn
partie index -q forty.db forty.pgn
rounds 1 8000 | partie index -q long.db

# stall COMMAND...: starts it with an output that is read no further than its first line.
stall() {
    rm -f pager && mkfifo pager
    timeout 100 "$@" >pager 2>reader.err &
    reader=$!
    exec 3<pager
    read -r first_line <&3
}

# resume: puts the whole output of that command in "listing", and returns its status.
resume() {
    { echo "$first_line" && cat <&3; } >listing
    exec 3<&-
    wait "$reader"
}

# while_adding DB COMMAND...: runs the command while index has DB open, and returns index's status.
while_adding() {
    rm -f week && mkfifo week
    timeout 100 partie index "$1" week 2>said &
    writer=$!
    shift
    exec 4>week
    "$@"
    cat two.pgn >&4
    exec 4>&-
    wait "$writer"
}

check 'a new database is made where a chain of links points' '
    mkdir far near && ln -s ../far/real.db near/hop.db && ln -s near/hop.db link.db
    partie index -q link.db forty.pgn
    partie index -q link.db two.pgn
    test -L link.db
    prints 42 partie query --count far/real.db
    prints real.db ls far
'

check 'files that have the names of temporary files survive, even databases' '
    mkdir drafts && cd drafts
    cp ../two.pgn a-draft && cp ../forty.db a.partie-draft && : >a.partie-draft-2
    partie index -q a a-draft a.partie-draft
    prints 42 partie query --count a
    cmp ../two.pgn a-draft
    cmp ../forty.db a.partie-draft
    test -e a.partie-draft-2
    test ! -k a
'

check 'a file that has the name of a journal is never taken for one' '
    for suffix in journal wal shm; do
        cp two.pgn club-$suffix
        exits 2 partie index club forty.pgn 2>said
        contains said club-$suffix
        cp forty.db club
        exits 2 partie index club two.pgn
        [ $suffix = shm ] || exits 2 partie query club
        cmp two.pgn club-$suffix
        rm club club-$suffix
    done
'

check 'a database that is replaced or overwritten during a run stays as the other program left it' '
    for command in mv cp; do
        cp forty.db live.db && cp long.db other.db
        exits 2 while_adding live.db $command other.db live.db
        contains said "replaced the file during this run"
        prints live.db sh -c "ls live.db*"
        cmp long.db live.db
    done
'

check 'writers through two hard links keep each other out' '
    cp forty.db one.db && ln one.db twin.db
    while_adding one.db exits 2 partie index --wait 0 twin.db forty.pgn
    prints 42 partie query --count twin.db
'

check 'a batch goes on with the file that has taken the name of its database' '
    cp forty.db served.db && cp long.db next.db
    mkfifo questions answers
    timeout 60 partie query served.db --batch --count <questions >answers &
    exec 3>questions 4<answers
    echo d4 >&3 && read -r before <&4
    mv next.db served.db
    echo d4 >&3 && read -r after <&4
    exec 3>&- 4<&-
    wait $!
    test "$before $after" = "20 4000"
'

check 'no stalled reader keeps a writer out, and each lists the games that it started with' '
    rounds 8001 8002 >late.pgn
    for command in "convert -j 1" "query --games" "query --games --play e4" "query --games -k id:r" \
        "query --games --material KQRRBBNNPPPPPPPPvKQRRBBNNPPPPPPPP" \
        "query --sql SELECT(game_pgn(id))FROM(games)"; do
        cp long.db busy.db
        partie $command busy.db >expected
        stall partie $command busy.db
        partie index -q --wait 20 --optimize busy.db late.pgn 3<&-
        resume
        cmp expected listing
        prints busy.db sh -c "ls busy.db*"
    done
'

check 'a reader whose games were deleted while it stalled says so' '
    for command in "convert -j 1" "query --games"; do
        cp long.db busy.db
        stall partie $command busy.db
        partie index -q --wait 20 --delete -e "id == 1 or id == 8000" busy.db 3<&-
        exits 2 resume
        contains reader.err "games were deleted"
    done
'

check 'so does one whose games were replaced' '
    cp long.db busy.db
    stall partie convert -j 1 busy.db
    rounds 1 1 | partie index -q --wait 20 --replace 8000 busy.db 3<&-
    exits 2 resume
    contains reader.err "games were deleted or changed"
'

check 'a failure after the commit is not status 2' '
    cp forty.db late.db
    exits 3 partie index late.db two.pgn --info >/dev/full 2>said
    contains said "were still made"
    prints 42 partie query --count late.db
'

check_with sqlite3 'a run whose --verify fails adds nothing' '
    cp forty.db bad.db && sqlite3 bad.db "DELETE FROM pt_print"
    exits 2 partie index --verify bad.db two.pgn
    prints 40 partie query --count bad.db
'

check_with sqlite3 'a database that was dumped and restored is whole, and takes more games' '
    sqlite3 forty.db .dump | sqlite3 restored.db
    partie convert forty.pgn >expected
    partie convert restored.db | same expected
    prints 20 partie query restored.db d4 --count
    partie index --verify restored.db
    partie index --verify restored.db forty.pgn two.pgn 2>said
    contains said "2 games added, 40 duplicates skipped"
    prints 1348563572 sqlite3 restored.db "PRAGMA application_id"
'

check_with sqlite3 'a table that needs the sqlite3 shell is no damage, and hides none' '
    cp forty.db own.db
    sqlite3 own.db "CREATE TABLE mine (a TEXT); CREATE INDEX by_a ON mine (a COLLATE decimal);
        CREATE INDEX by_hash ON mine (sha3(a)); INSERT INTO mine VALUES (10)"
    partie index --verify own.db
    partie index --optimize --verify own.db two.pgn
    prints 10 sqlite3 own.db "SELECT a FROM mine"
    sqlite3 own.db "DELETE FROM pt_print"
    exits 2 partie index --verify own.db
'

check_with sqlite3 'a trigger that refuses a game is named, and not called damage' '
    cp "$fixtures/db/format-2.db" own.db && chmod u+w own.db
    sqlite3 own.db "CREATE TRIGGER shut BEFORE INSERT ON pt_game
        BEGIN SELECT RAISE(ABORT, '\''season is over'\''); END"
    exits 2 partie index own.db two.pgn 2>said
    contains said "trigger of your own caused an error: season is over"
'

check_with sqlite3 'answers are right after rows were changed in SQL, and the next run repairs the index' '
    cp forty.db edited.db
    sqlite3 edited.db "DELETE FROM pt_game WHERE id IN (11, 13, 15);
        UPDATE pt_game SET result = 3, date = '\''2020.01.01'\'' WHERE id = 17"
    partie query edited.db --no-header 2>said | cut -f 1,3-6 | tr "$tab" " " >actual
    holds actual "d4 20 20 0 0" "e4 17 16 0 1"
    contains said "changed with plain SQL"
    prints 37 partie query edited.db --count --all
    prints 0 sqlite3 edited.db "SELECT count(*) FROM tree"
    partie index --verify edited.db forty.pgn 2>said
    contains said "4 games added, 36 duplicates skipped"
    partie query edited.db --no-header 2>said | cut -f 1,3-6,9 | tr "$tab" " " >actual
    holds actual "e4 21 20 0 1 2020" "d4 20 20 0 0 2001"
    holds said
    prints 41 sqlite3 edited.db "SELECT sum(games) FROM tree"
'

check_with sqlite3 'irregular results come back whole, and are no duplicates of each other' '
    for result in "*" 0-0 0-1/2 1/2-0; do
        printf "[White \"A\"]\n[Result \"%s\"]\n\n1. e4 *\n\n" "$result"
    done >odd.pgn
    for result in -/- 0-½ ½:0; do
        printf "[White \"B\"]\n[Result \"%s\"]\n\n1. e4 *\n\n" "$result"
    done >>odd.pgn
    partie index -q --verify odd.db odd.pgn
    partie convert odd.pgn >expected
    partie convert odd.db | same expected
    sqlite3 odd.db "SELECT result FROM games" >actual
    holds actual "*" 0-0 0-1/2 1/2-0 0-0 0-1/2 1/2-0
    partie index odd.db expected 2>said
    contains said "0 games added"
'

check 'equal games that name nobody are all kept, yet a repeated run adds none' '
    printf "%s\n" e2e4 e2e4 d2d4 e2e4 >lines
    partie index -q lines.db lines
    partie index -q lines.db lines
    prints 3 partie query lines.db e4 --count
    echo e2e4 | cat - lines | partie index -q --verify lines.db -
    prints 4 partie query lines.db e4 --count
'

check 'an option of index that has no effect gets a warning' '
    for option in --keep-duplicates --wait=3 --skip-broken --memory=1G --raw; do
        partie index --info forty.db $option 2>said
        contains said "${option%=*} has no effect"
    done
    exits 2 partie index --verify forty.db --rejects two.pgn
    test -s two.pgn
'

finish
