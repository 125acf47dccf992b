#!/bin/sh
# Editing a database, its upgrade, and searches of its variations.
. "$(dirname "$0")/lib.sh"

# game WHITE BLACK MOVES
game() {
    printf '[Event "Club"]\n[Date "2025.01.02"]\n[White "%s"]\n[Black "%s"]\n\n%s\n\n' "$@"
}

{
    game Anna Boris '1. e4 e5 (1... c5 2. Nf3 (2. c3 d5) 2... d6) 2. Nf3 1-0'
    game Clara Anna '1. e4 e5 1/2-1/2'
    game Boris Clara '1. d4 (1. e4 c5) 1... d5 0-1'
} >club.pgn
game Clara Anna '1. c4 e5 2. g3 0-1' >fixed.pgn
printf 'old\tnew\nAnna\tAnna Berg\nNobody\tSomebody\n' >names.tsv
partie index -q club.db club.pgn
partie convert club.pgn >all.pgn

# rows COMMAND...: prints a table with spaces between its columns, and without its header.
rows() {
    "$@" --no-header | tr "$tab" " "
}

check '--undo brings deleted games back with their ids, and can be undone' '
    cp club.db a.db
    partie index a.db --delete --player Clara 2>said
    contains said "--undo brings them back"
    partie index -q a.db --delete --player Nobody --optimize
    partie index --verify a.db --undo 2>said
    contains said "2 games added, 3 in a.db"
    partie convert a.db | same all.pgn
    rows partie query a.db d4 --games --fields id >actual
    holds actual 3
    partie index -q --verify a.db --undo
    prints 1 partie query a.db --count
'

check '--undo takes back an addition, whose ids are not used again' '
    cp club.db a.db
    partie index -q a.db fixed.pgn
    partie index -q --verify a.db --undo
    partie convert a.db | same all.pgn
    partie index -q --verify a.db fixed.pgn
    rows partie query a.db c4 --games --fields id >actual
    holds actual 5
'

check '--forget leaves nothing to undo' '
    cp club.db a.db
    partie index -q a.db --delete --white Boris --forget
    exits 2 partie index a.db --undo 2>said
    contains said "no change to undo"
    prints 2 partie query a.db --count
'

check '--replace keeps the id, and the old game is no longer found' '
    cp club.db a.db
    partie index --verify a.db --replace 2 fixed.pgn 2>said
    contains said "1 game changed, 3 in a.db"
    rows partie query a.db "c4 e5" --games --fields id,result >actual
    holds actual "2 0-1"
    prints 1 partie query a.db "e4 e5" --count
    partie index a.db --replace 2 <fixed.pgn 2>said
    contains said "0 games changed"
    partie index -q --verify a.db --undo
    partie convert a.db | same all.pgn
'

check 'an edit that is not clear is refused' '
    cp club.db a.db
    game A B "1. e5 *" | cat - fixed.pgn >broken.pgn
    exits 2 partie index a.db --replace 9 fixed.pgn 2>said
    contains said "no game has the id 9"
    exits 2 partie index a.db --replace 2 club.pgn
    exits 2 partie index a.db --replace 2 broken.pgn
    exits 2 partie index a.db --replace 2 </dev/null
    exits 2 partie index a.db --undo fixed.pgn
    exits 2 partie index a.db --undo --map names.tsv
    exits 2 partie index absent.db --replace 1 fixed.pgn
    partie convert a.db | same all.pgn
'

check '--map renames as tag does, and the renamed games are duplicates' '
    cp club.db a.db
    partie index --verify a.db --map names.tsv 2>said
    contains said "2 games changed"
    contains said "no game has the name \"Nobody\""
    partie tag -q --map names.tsv club.pgn | partie convert >expected
    partie convert a.db | same expected
    prints 2 partie query a.db --player Berg --count
    partie index a.db expected 2>said
    contains said "3 duplicates skipped"
'

check '--dry-run lists each kind of change, and leaves every byte' '
    cp club.db a.db
    rows partie index a.db --dry-run --delete --white Boris >actual 2>said
    contains said "1 game would be deleted, 2 would be in a.db"
    rows partie index a.db --dry-run club.pgn fixed.pgn >>actual
    rows partie index a.db --dry-run --replace 2 fixed.pgn >>actual
    holds actual "delete 3 Boris Clara Club 2025.01.02 2" "add 4 Clara Anna Club 2025.01.02 3" \
        "old 2 Clara Anna Club 2025.01.02 2" "new 2 Clara Anna Club 2025.01.02 3"
    rows partie index a.db --dry-run --map names.tsv >actual
    contains actual "new 1 Anna Berg Boris"
    rows partie index a.db --dry-run --undo | cut -d " " -f 1,2 >actual
    holds actual "delete 1" "delete 2" "delete 3"
    rows partie index a.db --dry-run club.pgn >actual
    holds actual
    cmp club.db a.db
    partie index --dry-run new.db club.pgn
    prints "new.db*" sh -c "echo new.db*"
'

check_with sqlite3 'a damaged game can be deleted and replaced' '
    for edit in "--delete -e id==2" "--replace 2 fixed.pgn"; do
        cp club.db a.db
        sqlite3 a.db "DROP TRIGGER pt_insert; DROP TRIGGER pt_update; DROP TRIGGER pt_delete;
            UPDATE pt_game SET moves = x'\''ffffff'\'' WHERE id = 2"
        partie index --verify a.db $edit
    done
'

check 'variations count only with --variations, and a position that only they have says so' '
    exits 1 partie query club.db "e4 c5" --count >actual 2>said
    holds actual 0
    contains said "2 games have this position only in a variation"
    exits 1 partie query club.db "e4 c5" --player Clara 2>said
    contains said "1 game has this position"
    exits 1 partie query club.db "e4 c6" --count 2>said
    holds said
    prints 2 partie query club.db "e4 c5" --count --variations
    prints 3 partie query club.db e4 --count --variations
    prints 1 partie query club.db --position "e4 c5 c3" --count --variations
'

check 'a move of a variation counts once for its game, and has no result' '
    rows partie query club.db e4 --variations | cut -d " " -f 1,3-6 >actual
    holds actual "c5 2 0 0 0" "e5 2 1 1 0"
'

check 'a hit in a variation gives its line' '
    rows partie query club.db "e4 c5 c3" --variations --games --to tsv >actual
    holds actual "1 Club Anna Boris 3 e4 c5 c3 d5"
    rows partie query club.db "e4 c5" --variations --games --fields id,san,moves_uci -k plies >actual
    holds actual "3 c5 e2e4 c7c5" "1 c5 e2e4 c7c5 g1f3 d7d6"
    prints "e2e4 c7c5 c2c3 d7d5" partie query club.db "e4 c5 c3" --variations --games --to uci
'

check 'a selection by id finds what a test of each game finds' '
    for e in "id == 2" "id > 1" "id < 3" "id != 2" "not id == 2" "2 < id" "id in [1, 3]" "id in 2..9" \
        "id == 1 or id == 3" "id == 1 or White == \"Boris\"" "id >= 1.5" "id > -1 and id <= 2"; do
        partie grep -e "$e" club.db --fields id >expected
        partie query -e "$e" club.db --games --fields id | same expected
    done
'

# answers DB: prints the games of a database, their ids, and some answers.
answers() {
    partie convert "$1"
    partie convert "$1" --fields id,White
    partie query "$1" --tree 6
    partie query "$1" --tree 4 --variations
    partie query "$1" --player Anderssen --count
    partie query "$1" --games --since 1900 --fields id
}

check 'a database of format 1 is upgraded only by a run that writes, and keeps its answers' '
    cp "$fixtures/db/format-1.db" old.db && chmod u+w old.db
    answers old.db >expected
    partie index old.db --verify
    partie index old.db --dry-run fixed.pgn
    exits 2 partie index old.db --undo
    rows partie index old.db --info | cut -d " " -f 1 >actual
    partie index -q old.db --delete -e "id == 2"
    rows partie index old.db --undo --verify --info | cut -d " " -f 1 >>actual
    holds actual 1 3
    answers old.db | same expected
'

# Release 0.2.0 made the fixture from the seeds, format-1.pgn and, in a second run, format-2.pgn.
# It then deleted the game 2 and renamed Anna to Anna Berg. The fixture must never be made again.
check 'a database of format 2 keeps its answers and its undo log in an upgrade' '
    cp "$fixtures/db/format-2.db" old.db && chmod u+w old.db
    answers old.db >expected
    partie index old.db --verify
    cmp "$fixtures/db/format-2.db" old.db
    rows partie index old.db --optimize --verify --info | cut -d " " -f 1 >actual
    holds actual 3
    answers old.db | same expected
    partie index -q old.db --undo --verify
    partie convert "$fixtures/db/format-2.pgn" >expected
    partie grep --event "Format 2" old.db | same expected
'

finish
