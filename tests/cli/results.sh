#!/bin/sh
# The spellings of the Result tag, and the words that say why a game ended.
. "$(dirname "$0")/lib.sh"

# reads TAG CELLS: a game with this Result tag and no moves has this result and ending.
reads() {
    printf '[White "A"]\n[Black "B"]\n[Result "%s"]\n\n*\n' "$1" >game.pgn
    partie convert -q --to csv --no-header --fields result,ending game.pgn >actual
    holds actual "$2"
}

# ends MOVETEXT WORD: a game that White won has this ending.
ends() {
    printf '[White "A"]\n[Black "B"]\n[Result "1-0"]\n\n%s 1-0\n' "$1" >game.pgn
    partie convert -q --to csv --no-header --fields result,ending game.pgn >actual
    holds actual "1-0,$2"
}

check 'a forfeit is read from signs, letters or a word after the result' '
    for tag in "+/-" "+ : −" "+–" "+--" "1-0F" "1f-0f" "1:0 kl" "1-0 (Forfeit)" "1 - 0 w.o." "+/- (def.)"; do
        reads "$tag" 1-0,forfeit
    done
    for tag in "-:+" "- - +" "—/+" "0F-1" "0-1ff" "0–1 (kampflos)"; do
        reads "$tag" 0-1,forfeit
    done
    for tag in "-/-" "- -" "0F-0F" "0:0 kl"; do
        reads "$tag" 0-0,forfeit
    done
'

check 'a result may be written with equals signs, or have a remark in brackets' '
    reads "=-=" 1/2-1/2,
    reads "0-1 (time)" 0-1,time
    reads "½-0 (arbiter)" 1/2-0,adjudication
'

check 'text that only looks like a result is not read as one' '
    for tag in "+/=" "+/+" "--" "1-1" "1-01" "0-0-0" "O-O" "1-0 or 0-1"; do
        reads "$tag" "*,unfinished"
    done
'

check 'a rewrite keeps the text of a result that is unreadable or has a remark' '
    for tag in "White was ill" "1-0 (time)"; do
        printf "[Result \"%s\"]\n\n1. e4 e5 1-0\n" "$tag" >game.pgn
        for command in convert "tag --normalize" "tag --add result"; do
            partie $command -q game.pgn >rewritten.pgn
            grep Result rewritten.pgn >actual
            holds actual "[Result \"1-0\"]" "[OriginalResult \"$tag\"]"
        done
    done
    prints 1 partie grep -c -e "ending == \"time\"" rewritten.pgn
    for tag in "?" "1:0" "1-0 kl"; do
        printf "[Result \"%s\"]\n\n1. e4 e5 1-0\n" "$tag" >game.pgn
        partie convert game.pgn >rewritten.pgn
        prints 1 grep -c Result rewritten.pgn
    done
'

check 'a comment about the play is not taken for the ending' '
    for comment in "Black forfeits the right to castle" "This disconnects the rooks" \
        "The rest was a walkover" "Black nearly lost on time" "Black did not show his best" \
        "Black resigned, rather than lose on time"; do
        ends "1. e4 e5 {$comment}" resignation
    done
'

check 'a result or brackets around the reason do not hide it' '
    for comment in "1-0 (time)" "1-0 on time" "Time. 1-0" "1:0 (Zeit)" "White won (time)" \
        "Black could not find a move and lost on time" "Black lost on time, but could have drawn"; do
        ends "1. e4 e5 {$comment}" time
    done
    ends "1. e4 e5 {Black forfeits. 1-0}" forfeit
    ends "1. e4 e5 {White disconnects}" forfeit
'

check 'a game with no moves is a forfeit if it says so, and is not called a resignation' '
    for comment in "Black did not show up" forfeit Kampflos "Schwarz ist nicht erschienen" "B was absent"; do
        ends "{$comment}" forfeit
    done
    ends "1. e4 {Black did not appear}" forfeit
    ends "" ""
    ends "{The moves are lost}" ""
    ends "{Black resigned}" resignation
'

finish
