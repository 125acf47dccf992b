#!/bin/sh
# partie repertoire. The expected figures are worked out by hand, or by repertoire_model.py.
. "$(dirname "$0")/lib.sh"

seed=$top/seeds/repertoire.pgn
model=$top/tests/cli/repertoire_model.py
after_e4='rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1'

# game WHITE BLACK MOVES
game() {
    printf '[White "%s"]\n[Black "%s"]\n\n%s *\n\n' "$@"
}

# rows COMMAND ARGUMENT...: the rows for White, as CSV.
rows() {
    rows_command=$1
    shift
    partie repertoire "$rows_command" --side white --to csv --no-header "$@"
}

{
    game Ann Bob '1. e4 e5 2. Nf3 d6 3. d4'
    game Ann Bob '1. e4 e5 2. Bc4 Nf6'
    game Cy Bob '1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6'
    game Bob Ann '1. e4 d5 2. exd5'
    game Ann Cy '1. Nf3 c5 2. e4 d6 3. d4'
} >games.pgn

check 'the chance of a gap is the product of the shares, halved where there are two own moves' '
    rows gaps "$seed" games.pgn >actual
    holds actual "1. e4 e5 2. Nf3,d6,1,37.50" "1. e4,d5,1,25.00" \
        "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4,Nf6,1,18.75"
    prints "1. e4 e5 2. Nf3,d6,1,37.50" rows gaps "$seed" games.pgn --limit 1
    exits 1 rows gaps "$seed" games.pgn --min-games 2
'

check 'in gaps --player is the opponent, and a database gives the same' '
    partie index games.db games.pgn
    rows gaps "$seed" games.db --player Bob >actual 2>notes
    holds actual "1. e4 e5 2. Nf3,d6,1,50.00" "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4,Nf6,1,25.00"
    contains notes "1 game left out, in which --player had White"
'

check 'deviations says who left, and another move order is no deviation' '
    partie repertoire deviations --side white --to csv "$seed" games.pgn >actual
    holds actual number,ply,mover,san,expected,by "1,4,black,d6,Nc6 Nf6,opponent" \
        2,3,white,Bc4,Nf3,player 3,8,black,Nf6,,end 4,3,white,exd5,,end
    prints 4,3,white,exd5,,end,Ann rows deviations "$seed" games.pgn --player Bob --fields Black
'

check 'check lists conflicts, transpositions and unanswered moves' '
    exits 1 rows check "$seed" >actual
    holds actual \
        "conflict,1. e4 e5 2. Nf3 Nc6 3. Bb5,1: Open games,1. e4 e5 2. Nf3 Nc6 3. Bc4,3: Rare moves" \
        "transposition,1. e4 e5 2. Nf3 Nc6,1: Open games,1. e4 Nc6 2. Nf3 e5,3: Rare moves" \
        "unanswered,1. e4 d5,3: Rare moves,,"
'

check 'a line that ends in mate needs no answer' '
    game "?" "?" "1. f3 e5 2. g4 Qh4#" | rows check - >actual
    holds actual
'

check 'a chapter from a FEN joins the chapter that leads to it, even a later one' '
    printf "[FEN \"%s\"]\n\n1... e5 2. Nf3 Nc6 3. Bb5 *\n\n" "$after_e4" >fen.pgn
    rows gaps fen.pgn games.pgn --limit 1 >actual
    holds actual "fen $after_e4 moves 1... e5 2. Nf3,d6,1,37.50"
    prints 1 partie query games.db "$(cut -d , -f 1 actual) d6" --count
    { cat fen.pgn; game "?" "?" "1. e4"; } >joined.pgn
    prints "1. e4 e5 2. Nf3,d6,1,37.50" rows gaps joined.pgn games.pgn --limit 1
'

check 'a chapter that no line from the start reaches has no probability' '
    { cat fen.pgn; game "?" "?" "1. d4"; } | rows gaps - games.pgn --limit 1 >actual
    holds actual "fen $after_e4,d5,1,"
'

check 'null moves and own mistakes are no part of the repertoire, but a lone gambit is' '
    game "?" "?" "1. e4 (1. f3? e5 2. Kf2) e5 (1... -- 2. d4) 2. f4?" >marked.pgn
    rows cards marked.pgn 2>notes | cut -d , -f 2 >actual
    holds actual e4 f4
    contains notes "1 own move marked"
'

check 'there is one card for each own move, and a transposition adds none' '
    partie repertoire cards --side white "$seed" >cards.pgn
    partie convert --to csv --no-header --fields san cards.pgn >actual
    holds actual e4 Nf3 Bb5 Bc4 Nxe5 Nf3 Ba4 Nf3 d4 d4 Nf3
    contains cards.pgn "{Attack the defender of e5.}"
    rows cards "$seed" >actual
    contains actual "1. e4 e5 2. Nf3 Nc6: White to move,Bb5 or Bc4,Attack the defender of e5.,"
'

check 'a card for Anki has a diagram, and its comment stays text' '
    game "?" "?" "1. e4 {[%cal Ge2e4] <script>}" | partie repertoire cards --side white --to anki - >actual
    contains actual "#html:true"
    contains actual "<svg"
    contains actual "<b>e4</b><p>&lt;script&gt;</p>"
'

check 'a line that partie analyse added counts only after the user has changed it' '
    game "?" "?" "1. e4 e5 2. Qh5 \$2 (2. Nf3 {[%eval 0.3] [%by partie line 2]} Nc6) {Mine.}
        2... Nc6 (2... d6 {[%by partie line 2] Seen twice.} 3. Nc3) 3. Bc4" >analysed.pgn
    rows cards analysed.pgn | cut -d , -f 2,3 | sort >actual
    holds actual Bc4, Nc3, Qh5,Mine. e4,
'

check 'games of another variant are left out with a message' '
    { echo "[Variant \"Atomic\"]" && game Ann Bob "1. e4 a6"; } >atomic.pgn
    for command in gaps deviations; do
        exits 1 rows $command "$seed" atomic.pgn 2>error
        contains error "1 game left out, whose variant is not that of the repertoire"
    done
    game "?" "?" "1. e4 e5 2. Nf3" | partie convert --variant atomic >lines.pgn
    prints "1. e4,a6,1,100.00" rows gaps lines.pgn atomic.pgn
'

check 'a missing side, an empty repertoire and an output over an input are refused' '
    exits 2 partie repertoire check "$seed" 2>error
    contains error "--side"
    game "?" "?" "" >empty.pgn
    exits 2 rows gaps empty.pgn games.pgn 2>error
    contains error "empty.pgn: the repertoire has no moves"
    exits 2 rows gaps fen.pgn games.pgn -o fen.pgn
'

check_with python3 'gaps and deviations agree with the model on random repertoires' '
    python3 "$model" random 30
'

check_shared 'they agree with it on real repertoires and studies' '
    real=$shared/corpus/real
    partie convert --skip-broken -q "$real/twic.pgn" "$real/lichess-dump-head.pgn" >real.pgn
    for name in chessbase-repertoire-bom chessforge-workbook lichess-study-arrows; do
        partie convert --strip nags "$real/$name.pgn" >plain.pgn
        python3 "$model" plain.pgn real.pgn
    done
'

finish
