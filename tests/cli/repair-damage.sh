#!/bin/sh
# partie-repair on whole games: the classics with seeded damage, and real scans.
. "$(dirname "$0")/lib.sh"

partie grep --range 1..5 "$top/seeds/classics.pgn" >classics.pgn
partie convert --to uci classics.pgn >classics.uci

# damage KIND SEED [OPTION...]: prints the classics, converted with OPTIONs and then damaged.
damage() {
    damage_kind=$1 damage_seed=$2
    shift 2
    partie convert --strip comments,variations,nags --width 0 "$@" classics.pgn |
        sed -n '/^1\. /s/ [^ ]*$//p' |
        awk -v kind="$damage_kind" -v seed="$damage_seed" -f "$top/tests/cli/repair-damage.awk"
}

# repairs FILE LEAST: at least LEAST of the games in FILE come out as the classics, and in the others
# the first wrong move is marked as doubtful.
repairs() {
    exits 1 partie check -q "$1"
    partie repair "$1" >repaired.pgn || [ $? -eq 1 ]
    partie convert --to uci repaired.pgn >repaired.uci
    partie convert --to tsv --no-header --fields number,ply,comment repaired.pgn >comments.tsv
    awk -v least="$2" '
        FILENAME == "comments.tsv" { doubted[$1, $2] = /\[%doubt/; next }
        FILENAME == "classics.uci" { wanted[++games] = $0; next }
        $0 == wanted[++got] { right++; next }
        {
            split(wanted[got], move)
            for (ply = 1; $ply == move[ply]; ply++)
                continue
            if (!doubted[got, ply])
                print "game " got " is wrong at ply " ply ", with no doubt"
        }
        END { if (got != games || right < least) print right " right and " got " of " games }
    ' comments.tsv classics.uci repaired.uci >faults
    holds faults
}

check 'a typing error of one file or rank in SAN is repaired or doubted' '
    damage slip 1851 >slips.pgn
    repairs slips.pgn 4
'

check 'a missing move is found from those that follow' '
    damage missing 1852 >missing.pgn
    repairs missing.pgn 4
'

check 'a doubled move is dropped' '
    damage doubled 1857 >doubled.pgn
    repairs doubled.pgn 5
'

check 'damage that no table of confusions knows is repaired, in a language that is not named' '
    damage scan 1858 --notation coordinate --to-lang de --ascii >scans.pgn
    repairs scans.pgn 4
'

check 'the moves of one game with the replies of another are refused' '
    partie convert --width 0 classics.pgn | grep "^1\. " | awk "
        NR == 1 { split(\$0, first) }
        NR == 4 { for (i = 1; i <= 60; i++) printf \"%s \", i % 3 ? first[i] : \$(63 - i) }
    " >mixed.txt
    exits 3 partie repair mixed.txt >actual 2>errors
    holds actual
    contains errors "cannot be repaired"
'

check_shared 'scanned pages in one file come out as their games' '
    cd "$shared/historic/ocr"
    cat g01-*.txt g13-*.txt g23-*.txt g25-*.txt g33-*.txt | partie repair |
        partie convert --to uci >"$OLDPWD/actual"
    cat g01-*.uci g13-*.uci g23-*.uci g25-*.uci g33-*.uci | same "$OLDPWD/actual"
'

check_shared 'sound printed games with notes are written as convert writes them' '
    cat "$shared"/historic/descriptive/capablanca-0[12].txt \
        "$shared"/historic/descriptive/lasker-31.txt >book.txt
    partie repair book.txt >actual
    partie convert book.txt | same actual
'

check_shared 'the moves in a sentence of the encyclopedia are found' '
    partie repair --lang de "$shared/historic/ocr/real/encyclopedia.txt" >repaired.pgn
    prints "e2e4 e7e5" partie convert --to uci repaired.pgn
'

check_shared 'a misprint in descriptive notation is repaired, and nothing else is touched' '
    exits 1 partie repair --log log "$shared/historic/descriptive/hard/misprint.txt" >repaired.pgn
    partie convert --to uci repaired.pgn | same "$shared/historic/descriptive/hard/misprint.uci"
    cut -f 3,5 log >actual
    holds actual "ply${tab}chosen" "8${tab}Nf6"
'

finish
