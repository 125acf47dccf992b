#!/bin/sh
# The other spellings of what fixtures/cases/ shows, and the ways in which a file may be saved.
. "$(dirname "$0")/lib.sh"

# reads TEXT LINE...: TEXT, with its escapes, holds games with these main lines.
reads() {
    printf '%b' "$1" >input
    shift
    partie convert --to uci input >lines && holds lines "$@"
}

# finds CODE TEXT: check has a message of this code for TEXT.
finds() {
    printf '%b' "$2" | partie check >summary 2>messages || true
    contains messages "[$1]"
}

check 'coordinate notation is read with any dash and any sign of capture' '
    reads "1. e2–e4 d7—d5 2. e4:d5 Qd8xd5 3. Nb1-c3 Qd5×a2 4. Ra1–a2: g8-f6 *" \
        "e2e4 d7d5 e4d5 d8d5 b1c3 d5a2 a1a2 g8f6"
'

check 'SAN, coordinate notation and UCI may be mixed' '
    reads "1. e4 e7e5 2. Ng1–f3 b8c6 3. Bc4 Nf6 4. e1g1 *" "e2e4 e7e5 g1f3 b8c6 f1c4 g8f6 e1g1"
'

check 'figurines of either colour are read' '
    reads "1. ♘f3 ♞f6 2. ♞c3 ♘c6 *" "g1f3 g8f6 b1c3 b8c6"
'

check 'pieces in lower case are read, with a warning' '
    reads "1. e4 e5 2. nf3 nc6 3. bb5 a6 4. bxc6 dxc6 *" "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5c6 d7c6"
    finds letter-case "1. nf3 *"
'

check 'in lower case, a capture that fits both pawn and bishop is ambiguous' '
    finds ambiguous-move "1. b3 d5 2. e3 nf6 3. c4 dxc4 4. bxc4 *"
'

check 'among capital letters, a small b is never taken for the bishop' '
    finds illegal-move "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. bxc6 *"
'

check 'a piece letter apart from its square is not dropped' '
    finds unreadable-move "[Round \"1\"] 1. N f3 *"
    finds unreadable-move "[Round \"1\"] 1. e4 e5 N f3 *"
'

check 'a move that only begins like one is unreadable' '
    finds unreadable-move "1. e2-e9 *"
    finds unreadable-move "1. e44 e5 *"
'

check 'results are read in their other spellings' '
    for spelling in 1/2 ½ "1/2 - 1/2" 0.5-0.5 ½:½; do
        printf "1. e4 %s\n" "$spelling" | partie convert --strip tags >actual
        holds actual "1. e4 1/2-1/2" ""
    done
    printf "1. e4 {time}1:0" | partie convert --strip tags >actual
    holds actual "1. e4 {time} 1-0" ""
'

check 'a result inside a variation does not end the game' '
    reads "1. e4 (1. f3 e5 2. g4 Qh4# 0-1) e5 *" "e2e4 e7e5"
'

check 'a move that has closed a variation does not hide a stray parenthesis later' '
    finds stray-parenthesis "{$(printf %0300d 0)} 1. e4 (1. Nf3) 1... e5 2. Nf3)"
'

check 'moves after the result break the game' '
    finds moves-after-result "[Event \"x\"]\n1. e4 e5 1-0 2. Nf3 Nc6 *"
'

check 'games with neither tags nor results are parted by their move 1' '
    reads "1. e4 e5 2. Nf3\n1. d4 d5 1. c4\n\n1. Nf3 Nf6" "e2e4 e7e5 g1f3" "d2d4 d7d5" c2c4 "g1f3 g8f6"
    finds missing-result "1. e4 e5\n1. d4 d5 *"
'

check 'an unclosed comment in a game without tags costs that game alone' '
    printf "1. e4 {oops e5 1-0\n\n1. d4 {fine} d5 0-1\n" >input
    exits 3 partie convert --to uci input >lines
    holds lines "d2d4 d7d5"
'

check 'tags are read with missing, curled or wrapped quotes' '
    printf "%s\n" "[Event Open]" "[Site \"Here]" "[White Ada\"]" "[Black “Ivo”]" "[Round \"3\"" \
        "[Annotator \"two" "lines\"]" "" "*" >input
    partie convert --to json input >actual
    same actual <<-END
	{"tags":{"Event":"Open","Site":"Here","White":"Ada","Black":"Ivo","Round":"3","Annotator":"two lines"},"moves":[],"result":"*"}
	END
    prints "1 game, 0 plies, 0 errors, 5 warnings" partie check input
'

check 'a file cut inside a tag or a move is an error' '
    finds truncated "1. e4 *\n\n[Event \"Op"
    finds truncated "1. e4 *\n\n[Ev"
    finds truncated "[Event \"x\"]\n1. e4 e5 2. Nf"
'

check 'a file cut after the letter of a knight has no novelty' '
    finds truncated "[Event \"x\"]\n1. e4 e5 2. Nf3 N"
    reads "1. e4 e5 2. Nf3 N *" "e2e4 e7e5 g1f3"
'

check 'a blot among the tags does not part a game from its set-up' '
    fen="k7/8/8/8/8/8/4P3/K7 w - - 0 1"
    for blot in "," " sic" "\n[]" "\nWhite \"Ada\"]"; do
        reads "[FEN \"$fen\"]$blot\n[Black \"Ivo\"]\n\n1. e4 *" "fen $fen moves e2e4"
        prints "1 game, 1 ply, 0 errors, 1 warning" partie check input
    done
'

check 'a tag may lack its first bracket, and any blank may follow its name' '
    printf "Event \"a\"]\n[Site\302\240\"b\"]\n[Round\n\"c\"]\n*" | partie convert --to json >actual
    holds actual "{\"tags\":{\"Event\":\"a\",\"Site\":\"b\",\"Round\":\"c\"},\"moves\":[],\"result\":\"*\"}"
'

check 'text between tags and moves makes one broken game, and no second' '
    printf "[Event \"x\"]\n\nA fine game.\n\n1. e4 e5 1-0\n" >input
    exits 1 partie check input >summary
    holds summary "1 game, 0 plies, 1 error, 0 warnings"
'

check 'prose that begins like a game is none' '
    game="[Event \"x\"]\n1. d4 0-1\n"
    for prose in "1. e4 e5 is the open game." "23. Nf3 Nc6 24. d4 was better" "The score:\n1-0" \
        "[Attachment \"games.pgn\" removed]" "[Event list below]"; do
        reads "$prose\n\n$game\n$prose\n" d2d4
        prints "1 game, 1 ply, 0 errors, 2 warnings" partie check input
    done
'

check 'a second result on the line is no game' '
    reads "1. e4 1-0 *\n" e2e4
    finds stray-text "1. e4 1-0 *\n"
'

check 'a comment does not hide that moves follow the result' '
    finds moves-after-result "[Event \"x\"]\n1. e4 e5 1-0 {or not} 2. Nf3 Nc6 *"
'

check 'a row of comments hides its own text and no more, however long each is' '
    awk "BEGIN {
        for (pad = \"\"; length(pad) < 130; pad = pad \"x\") {
            note = \"{\" pad \" 1-0 (}\"
            printf \"1. e4 %s e5 %s{} Nf3 %s0-1 \", note, note, note
            printf \"1. d4 %s d5 {%s { 1-0 } c4 %s(2. a3 %s) *\n\", note, pad, note, note
        }
    }" >input
    partie convert --to tsv --no-header --fields moves,result input | sort | uniq -c |
        tr -s " \t" " " >counts
    holds counts " 130 d4 d5 c4 *" " 130 e4 e5 Nf3 0-1"
'

check 'games without tags stay apart around comments, closed or not' '
    reads "1. e4 e5\n\n1. {next} d4 d5 *" "e2e4 e7e5" "d2d4 d7d5"
    for ending in "½-½\n" "\n\n"; do
        printf "1. e4 {oops %b1. d4 {fine} d5 0-1\n" "$ending" >input
        exits 3 partie convert --to uci input >lines
        holds lines "d2d4 d7d5"
    done
'

check 'words and rarer signs after a move cost no game' '
    reads "[Event \"x\"]\n1. e4 -/= a6 [#] 2. e5 d5 3. exd6 (ep) Black resigns 1-0" \
        "e2e4 a7a6 e4e5 d7d5 e5d6"
'

check 'moves may be numbered like a list' '
    reads "[Event \"x\"]\n1) e4 e5 2)Nf3 Nc6 3: Bb5 *" "e2e4 e7e5 g1f3 b8c6 f1b5"
    finds unreadable-move "[Event \"x\"]\n1) e4 e5 7) Nf3 *"
'

check 'forfeits are read with spaces and other dashes' '
    for spelling in "+ -" "+ / -" "+/−"; do
        printf "[Result \"%s\"]\n\n%s\n" "$spelling" "$spelling" | partie convert >actual
        contains actual "[Result \"1-0\"]"
    done
'

check 'invisible spaces, NUL and Ctrl-Z are blanks' '
    reads "1.\0342\0200\0213e4\0342\0200\0257e5 2.\0343\0200\0200Nf3 *\0000\r\n\0032" "e2e4 e7e5 g1f3"
    prints "1 game, 3 plies, 0 errors, 0 warnings" partie check input
'

check 'UTF-8 and Windows-1252 may alternate' '
    printf "[White \"R\351ti\"]\n*\n\n[White \"R\303\251ti\"]\n*\n\n[White \"\212\"]\n1. e2\226e4 \275\n" |
        partie convert --to json >actual
    same actual <<-END
	{"tags":{"White":"Réti"},"moves":[],"result":"*"}
	{"tags":{"White":"Réti"},"moves":[],"result":"*"}
	{"tags":{"White":"Š"},"moves":[{"san":"e4","uci":"e2e4"}],"result":"1/2-1/2"}
	END
'

check 'an unknown variant is never replayed as chess' '
    finds unknown-variant "[Variant \"Bughouse\"]\n1. e4 *"
'

check 'Chess960 needs no Variant tag where its castling rights show it' '
    reads "[FEN \"nrbkqbrn/pppppppp/8/8/8/8/PPPPPPPP/NRBKQBRN w KQkq - 0 1\"]\n1. e4 *" \
        "fen nrbkqbrn/pppppppp/8/8/8/8/PPPPPPPP/NRBKQBRN w KQkq - 0 1 moves e2e4"
    prints "1 game, 1 ply, 0 errors, 0 warnings" partie check input
'

check 'EPD lines keep their operations, and give their counters to a FEN' '
    printf "%s\r\n" "4k3/8/8/8/8/8/4P3/4K3 w - - bm e4; id \"a; b\"; hmvc 3; fmvn 40;" >input
    prints "4k3/8/8/8/8/8/4P3/4K3 w - - 3 40" partie convert --to fen input
    partie convert input | partie convert --to epd >actual
    holds actual "4k3/8/8/8/8/8/4P3/4K3 w - - bm e4; id \"a; b\"; hmvc 3; fmvn 40;"
'

check 'UCI lines are a game each, and a bad one costs only itself' '
    printf "%s\n" "e2e4 e7e5" "e2e5" "position startpos moves d2d4" \
        "fen 4k3/P7/8/8/8/8/8/4K3 w - - 0 1 moves a7a8n" >input
    exits 3 partie convert --to uci input >lines 2>messages
    holds lines "e2e4 e7e5" d2d4 "fen 4k3/P7/8/8/8/8/8/4K3 w - - 0 1 moves a7a8n"
    contains messages "input:2:1: error:"
'

check 'a remark, a result or a stray sign does not fuse UCI lines' '
    reads "e2e4 e7e5\n# see p. 2\nd2d4 d7d5\n" "e2e4 e7e5" "d2d4 d7d5"
    reads "e2e4 e7e5 1-0\nd2d4 d7d5\nc2c4\n" "e2e4 e7e5" "d2d4 d7d5" c2c4
    reads "e2e4 e7e5\ng1f3 b8c6 1-0\n" "e2e4 e7e5 g1f3 b8c6"
    printf "e2e4 e7e5\ng1f3 g8f6\nd2d4 (d7d5\n" >input
    exits 3 partie convert --to uci input >lines
    holds lines "e2e4 e7e5" "g1f3 g8f6"
'

check 'a heading above an EPD list is skipped, and an operation may say "moves"' '
    epd="4k3/8/8/8/8/8/4P3/4K3 w - - c0 moves slowly;"
    printf "%s\n" "My positions" "$epd" "$epd" >input
    partie convert --to epd input >lines
    holds lines "$epd" "$epd"
'

check 'empty input is no games, and text without a game is trouble' '
    prints "0 games, 0 plies, 0 errors, 0 warnings" partie check
    echo "Dear friend, there is no game here." >letter
    exits 2 partie convert letter >actual
    holds actual
'

cat >saved.pgn <<'END'
[Event "Réunion"]
[Site "?"]
[Date "1899.??.??"]
[Round "?"]
[White "Müller"]
[Black "?"]
[Result "0-1"]

1. f2–f3 {schwach, für Weiß} 1... e7–e5 2. g2–g4 (2. e2–e4) 2... Qd8–h4# 0-1

END

# gives_saved FILE: FILE, however it was saved, converts to the text of saved.pgn.
gives_saved() {
    partie convert --to coordinate "$1" | cmp - saved.pgn &&
        partie convert --to coordinate <"$1" | cmp - saved.pgn
}

check 'line ends, a byte-order mark and a missing last newline change nothing' '
    partie convert saved.pgn >san.pgn
    for file in saved.pgn san.pgn; do
        awk "{ printf \"%s\r\n\", \$0 }" "$file" >variant && gives_saved variant
        awk "{ printf \"%s\r\r\n\", \$0 }" "$file" >variant && gives_saved variant
        tr "\n" "\r" <"$file" >variant && gives_saved variant
        printf "\357\273\277%s" "$(cat "$file")" >variant && gives_saved variant
    done
'

check_with iconv 'the encoding changes nothing' '
    for encoding in CP1252 UTF-16 UTF-16LE UTF-16BE; do
        iconv -f UTF-8 -t "$encoding" saved.pgn >variant && gives_saved variant
    done
'

check 'the name of the folder and the locale change nothing' '
    mkdir "a b;ü*" && cp saved.pgn "a b;ü*/-x.zip"
    for LC_ALL in C C.UTF-8 de_DE.UTF-8 tr_TR.ISO-8859-9; do
        gives_saved "a b;ü*/-x.zip"
    done
'

check_with 'gzip bzip2 zstd zip' 'packed files are read by their content, in all their parts' '
    for packer in gzip bzip2 zstd; do
        "$packer" -c saved.pgn >variant && gives_saved variant
        cat variant variant >twice
        prints "2 games, 8 plies, 0 errors, 0 warnings" partie check twice
    done
    echo "Thank you for downloading." >README
    cp saved.pgn other.pgn && zip -q games.zip saved.pgn README other.pgn
    partie check games.zip >summary
    contains summary "2 games, 8 plies, 0 errors"
'

check 'a set-up tag gets its standard spelling beside a Variant that has its own' '
    printf "%s\n" "[Variant \"Standard\"]" "[setup \"0\"]" "" "1. e4 *" |
        partie convert --to json >game
    contains game "\"SetUp\""
'

check 'a FEN tag with typographic spaces and dashes is written in ASCII' '
    printf "[FEN \"4k3/8/8/8/8/8/4P3/4K3\302\240w – – 0 1\"]\n\n1. e4 *\n" | partie convert >game
    contains game "[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\"]"
'

check 'a soft hyphen is a blank in Windows-1252 as in UTF-8' '
    printf "[\255Round\255 \"3\"]\n\n1. e4\255e5 *\n" >soft.pgn
    prints "3,e4 e5" partie convert --to csv --no-header --fields Round,moves soft.pgn
'

check 'an Event after a blank line begins the game whose tags follow it' '
    printf "%s\n" "[White \"A\"]" "[Result \"1-0\"]" "" "[Event \"E\"]" "[White \"C\"]" "" "1. e4 *" |
        partie convert --to csv --fields Event,White --no-header >rows
    holds rows ",A" "E,C"
    printf "%s\n" "[White \"A\"]" "" "[Event \"E\"]" "[Black \"C\"]" "" "1. e4 *" |
        partie convert --to csv --fields Event,White,Black --no-header >rows
    holds rows "E,A,C"
'

check 'a title and a header above FENs change nothing, and the header names the column' '
    before="4k3/8/8/8/8/8/4P3/4K3 w - - 0 1" after="4k3/8/8/8/4P3/8/8/4K3 b - - 0 1"
    printf "My endings\n\nfen_before,fen\n%s,%s\n" "$before" "$after" >table.csv
    printf "fen_before;FEN\n1;%s;%s\n" "$before" "$after" >row-names.csv
    prints "$after" partie convert --to fen table.csv
    prints "$after" partie convert --to fen row-names.csv
    partie check --strict table.csv
'

check 'a damaged first FEN is no title, and a title alone is no list' '
    printf "4k3/8/8/8/4P3 w - -\n4k3/8/8/8/4P3/8/8/4K3 b - -\n" >damaged.fen
    exits 1 partie check --from fen damaged.fen
    echo "My endings" >title.fen
    exits 2 partie check --from fen title.fen
'

check 'in an argument, what follows a FEN and a comma is moves' '
    before="4k3/8/8/8/8/8/4P3/4K3 w - - 0 1" after="4k3/8/8/8/4P3/8/8/4K3 b - - 0 1"
    printf "%s\n" "$before" "$after" >two.fen
    prints "$after" partie grep --position "$before, 1. e4" --to fen two.fen
    prints "$after" partie grep --position "\"$before\",e2e4" --to fen two.fen
    exits 2 partie grep --position "$before, nonsense" two.fen
    echo "7,$after,1500" >rows.csv
    prints "$after" partie grep --positions rows.csv --to fen two.fen
'

check 'numbered moves after a FEN are played' '
    fen="4k3/8/8/8/8/8/4P3/4K3 w - -"
    reads "$fen 0 1 1. e4 Kd7\n$fen 1.e3\n$fen bm e4; id \"1. x\";\n" \
        "fen $fen 0 1 moves e2e4 e8d7" "fen $fen 0 1 moves e2e3" "fen $fen 0 1 moves"
'

check 'the tags of a set-up count in any case, in every tool' '
    fen="4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"
    printf "[fen \"$fen\"]\n\n1. e4 Kd7 *\n\n[FEN \"$fen\"]\n\n1. e3 *\n" >mixed.pgn
    partie convert --one-tree mixed.pgn | partie check --strict
    partie convert --from-ply 1 mixed.pgn >later.pgn
    lacks later.pgn "$fen" && partie check --strict later.pgn
'

check 'the usual array at a later move is a set-up' '
    echo "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 4 3" >late.fen
    prints 1 partie grep -c -e setup late.fen
'

check 'many warnings of one kind hide none of another' '
    awk "BEGIN { print \"[Date \\\"2020.13.45\\\"]\"
                 for (i = 0; i < 40; i++) print \"Nf3+ Nf6+ Ng1+ Ng8+\"; print \"*\" }" >noisy.pgn
    exits 1 partie check --strict --disable "false-check, null-move" noisy.pgn 2>messages
    contains messages "[bad-date]"
'

check_shared 'the benchmark has its known games and plies' '
    partie check -q "$shared/corpus/bench/lichess.pgn.zst" >summary
    contains summary "8142 games, 550340 plies, 0 errors"
'

check_shared 'real files end in the positions on which two other programs agree' '
    for answers in "$shared"/corpus/real/*.final-fen "$shared"/corpus/real/suites/*/*.final-fen; do
        ! grep -qx -e - "$answers" || continue
        partie convert -q --to fen --ply last "${answers%.final-fen}.pgn" | cmp - "$answers"
    done
'

finish
