#!/bin/sh
# Output for printing: worksheets, books in LaTeX, and moves in columns. No check needs TeX.
. "$(dirname "$0")/lib.sh"

# Prints the text of the worksheet on standard input, without the coordinates of its boards.
texts() {
    sed -n '/class="label/d; /class="coordinates/d; s/^<text[^>]*>\(.*\)<\/text>$/\1/p' | sed 's/\xc2\xa0/ /g'
}

solutions() {
    texts | sed '1,/^Solutions$/d' | sed 1d
}

book_body() {
    sed '1,/^\\begin{document}/d; /^\\newpage/,$d; /^\\end{document}/d; /^$/d'
}

cat >mate.pgn <<'END'
[White "Morphy"]
[Black "Allies"]
[Site "Paris"]
[Date "1858.??.??"]
[FEN "4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 0 16"]

16. Qb8+!! {A comment.} (16. Qb7?) Nxb8 17. Rd8# 1-0
END

cat >notes.pgn <<'END'
[White "Šmid"]
[Black "Tal"]

{Start.} 1. e4! $14 d5 2. exd5 {[#] Taken. [%clk 0:01:00]} (2. e5 $142 Bf5 $201 (2... c5) 3. --)
2... Qxd5 3. Nc3 Qe5+ 1/2-1/2

[White "Tal"]
[Black "Adams"]
[FEN "k6r/6P1/8/8/8/8/8/K7 b - - 0 7"]

7... Ka7 8. gxh8=Q Kb7 9. Qh7+ *
END

check 'a puzzle has its question, its pieces, and a solution on another page' '
    partie convert --to worksheet mate.pgn >sheet.html &&
    solutions <sheet.html >actual &&
    holds actual 1. "16. Qb8+!! (16. Qb7?) 16... Nxb8 17. Rd8#" "Morphy – Allies, Paris, 1858" &&
    texts <sheet.html | grep -x "1. White to move" &&
    prints 2 grep -c "^<svg class=\"page\"" sheet.html &&
    prints 21 grep -c "^<use .* class=" sheet.html &&
    grep "#queen\" class=\"white\" x=\"100\" y=\"500\"" sheet.html
'

check 'a page has six or twelve diagrams, on either paper' '
    for _ in 1 2 3 4 5 6 7 8 9 10 11 12 13; do cat mate.pgn; done >many.pgn
    partie convert --to worksheet many.pgn >six.html &&
    prints 4 grep -c "^<svg.* 0 595 841\"" six.html &&
    partie convert --to worksheet --per-page 12 --paper letter many.pgn >twelve.html &&
    prints 3 grep -c "^<svg.* 0 612 792\"" twelve.html &&
    grep "size: letter" twelve.html
'

check 'long solutions are wrapped and go on over pages, and none is lost' '
    partie convert --to worksheet --ply 0..3 "$top/seeds/classics.pgn" | texts >all &&
    test "$(grep -c "^Solutions$" all)" -gt 1 &&
    prints 100 grep -c "^[0-9]*\.$" all &&
    test "$(awk "length > 130" all)" = ""
'

check 'a puzzle of Lichess starts after the move of the opponent' '
    printf "%s\n" "[PuzzleId \"abc\"]" "[FEN \"7k/8/6K1/8/8/8/8/R7 b - - 0 40\"]" "" \
        "40... Kg8 41. Ra8# *" | partie convert --to worksheet >sheet.html &&
    solutions <sheet.html >actual &&
    holds actual 1. "41. Ra8#" abc &&
    texts <sheet.html | grep -x "After 40... Kg8" &&
    texts <sheet.html | grep -x "1. White to move"
'

check 'EPD gives its best moves, the moves to avoid and its name, in the chosen language' '
    echo "r6k/8/8/8/8/8/1r6/7K b - - bm Ra1+ Rb1+; am Kg8; dm 1; id \"T.1\";" |
        partie convert --to worksheet --to-lang de >sheet.html &&
    solutions <sheet.html >actual &&
    holds actual 1. "1... Ta1# or 1... Tb1+, not 1... Kg8" T.1 &&
    texts <sheet.html | grep -x "1. Schwarz zieht an" &&
    texts <sheet.html | grep -x "Mate in 1"
'

check 'the matches of a search are exercises, with or without --cut' '
    echo "1. f3 e5 2. g4 Qh4# 0-1" >fool.pgn
    for cut in --cut -q; do
        partie grep -e "ply == plies - 1" $cut --to worksheet fool.pgn | solutions >actual
        holds actual 1. "2... Qh4#"
    done
'

check 'a whole game gives its marked diagrams, and one without any is reported' '
    echo "1. e4 e5 *" | cat notes.pgn - | partie convert --to worksheet 2>errors | solutions >actual &&
    holds actual 1. "2... Qxd5 3. Nc3 Qe5+" "Šmid – Tal" \
        2. "7... Ka7 8. gxh8=Q Kb7 9. Qh7+" "Tal – Adams" &&
    grep "1 game gave no position" errors &&
    echo "1. e4 e5 *" >plain.pgn &&
    exits 2 partie convert --to worksheet -o none.html plain.pgn &&
    test ! -e none.html
'

check 'markup in a title or a name stays text on a worksheet' '
    sed "s/Morphy/<script>\&/" mate.pgn | partie convert --to worksheet --title "</title><i>" >sheet.html &&
    prints 0 sh -c "grep -c -e \"<script\" -e \"<i>\" sheet.html || :" &&
    grep "&lt;script&gt;&amp;" sheet.html
'

check 'a worksheet of more than 10,000 positions is refused' '
    yes "k7/8/8/8/8/8/8/K7 w - -" | head -n 10001 >many.epd
    exits 2 partie convert --to worksheet -o many.html many.epd 2>errors &&
    grep "at most 10000 positions" errors
'

# Fontconfig and GLib keep their caches until the program ends.
check_with 'pdfinfo pdftotext' 'an output named .pdf is a PDF of that paper, with its text' '
    ASAN_OPTIONS=${ASAN_OPTIONS-}:detect_leaks=0 \
        partie convert --to worksheet --paper letter --title Задачи -o sheet.PDF mate.pgn &&
    pdfinfo sheet.PDF | grep "^Pages: *2$" &&
    pdfinfo sheet.PDF | grep "612 x 792" &&
    pdftotext -l 1 sheet.PDF - | grep Задачи &&
    pdftotext -f 2 sheet.PDF - | grep "Rd8#"
'

cat >book.expected <<'END'
\gameheading{Šmid – Tal}{}{}
\newchessgame\relax
Start.
\mainline{1. e4!}\,\wbetter{}
\mainline{1... d5 2. exd5}
\gamediagram{rnbqkbnr/ppp1pppp/8/3P4/8/8/PPPP1PPP/RNBQKBNR b - - 0 1}{}
Taken.
{[}\betteris\,\variation[level=2]{2. e5 Bf5}
\gamediagram{rn1qkbnr/ppp1pppp/8/3pPb2/8/8/PPPP1PPP/RNBQKBNR w - - 0 1}{}
(\variation[level=2]{2... c5})
\mbox{3. -{\kern0pt}-}]
\mainline{2... Qxd5 3. Nc3 Qe5+}
\gameresult{½--½}
\gameheading{Tal – Adams}{}{}
\newchessgame[setfen=k6r/6P1/8/8/8/8/8/K7 b - - 0 7, moveid=7b]
\gamediagram{k6r/6P1/8/8/8/8/8/K7 b - - 0 1}{}
\mainline{7... Ka7 8. gxh8=Q Kb7 9. Qh7+}
END

check 'a book has signs, variations, and diagrams where they were asked for' '
    partie convert --to latex notes.pgn | book_body >actual &&
    cmp book.expected actual
'

cat >index.expected <<'END'
\player{Adams}2
\player{Šmid}\textbf{1}
\player{Tal}1,
\textbf{2}
\end{document}
END

check 'the index is in the order of the alphabet, and games with White are bold' '
    partie convert --to latex notes.pgn | sed -n "/^\\\\player/,\$p" >actual &&
    cmp index.expected actual
'

cat >commands.pgn <<'END'
[White "\\input x"]

1. e4 ;\input{a} ^^5c 5% $&#_~
*
END
cat >commands.expected <<'END'
\booktitle{\textbackslash{}end\{document\}}
\gameheading{\textbackslash{}input x}{}{}
\newchessgame\relax
\mainline{1. e4}
\textbackslash{}input\{a\} \textasciicircum{}\textasciicircum{}5c 5\% \$\&\#\_\textasciitilde{}
END

check 'commands in a title, a name or a comment stay text in a book' '
    partie convert --to latex --title "\\end{document}" commands.pgn | book_body >actual &&
    cmp commands.expected actual
'

check 'each line that --flatten makes of a game is a game of the book, or of the worksheet' '
    printf "%s\n" "[White \"a_b\"]" "" "1. e4 (1. d4) (1. c4 {[#]} e5) *" >tree.pgn
    partie convert --flatten --to latex tree.pgn >book.tex &&
    prints 3 grep -c "^.gameheading{a._b}" book.tex &&
    test "$(grep -F a_b book.tex)" = "" &&
    partie convert --flatten --to worksheet tree.pgn 2>errors | solutions >actual &&
    holds actual 1. "1... e5" a_b &&
    grep "2 games gave no position" errors
'

check 'a query of a database gives a worksheet and a book' '
    partie index games.db mate.pgn notes.pgn &&
    partie query games.db "1. e4 d5 2. exd5 Qxd5" --games --to worksheet | solutions >actual &&
    holds actual 1. "3. Nc3 Qe5+" "Šmid – Tal" &&
    partie query games.db --all --player Tal --games --to latex -k White >book.tex &&
    prints 2 grep -c "^.gameheading" book.tex
'

check 'xskak is not asked to play a variant' '
    printf "%s\n" "[Variant \"Atomic\"]" "" "1. Nf3 e5 2. Nxe5 *" | partie convert --to latex >book.tex &&
    grep -F "variation[level=1]{1. Nf3 e5 2. Nxe5}" book.tex
'

cat >columns.expected <<'END'
{Start.}

 1. e2—e4! $14          d7—d5
 2. e4—d5:

{[#] Taken. [%clk 0:01:00]} (2. e4—e5 $142 Lc8—f5 $201 (2... c7—c5) 3. --)

 2. . . . .             Dd8—d5:
 3. Sb1—c3              Dd5—e5†
1/2-1/2

END

check 'columns have the colon last, and notes between the rows' '
    partie grep --white Šmid notes.pgn |
        partie convert --to coordinate --layout columns --to-lang de --strip tags >actual &&
    cmp columns.expected actual
'

check 'columns are read back with all their tags and notes' '
    partie convert notes.pgn "$top/seeds/classics.pgn" >expected
    for style in --to-lang=en --to-lang=de --ascii; do
        partie convert --to coordinate --layout columns $style expected | partie convert >actual
        cmp expected actual
    done
'

check 'options that do not fit the format are refused or warned of' '
    exits 2 partie convert --layout columns mate.pgn &&
    exits 2 partie convert --to worksheet --per-page 7 mate.pgn &&
    exits 2 partie convert --to latex -o book.pdf mate.pgn &&
    partie convert --to latex --per-page 12 mate.pgn 2>errors >book.tex &&
    grep "per-page has no effect" errors
'

finish
