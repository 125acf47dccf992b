#!/bin/sh
# An input is replaced only by all that it held, and no accident spoils an output.
. "$(dirname "$0")/lib.sh"
. "$top/tests/cli/curate-lib.sh"

{
    game 1 Ada Ivo "1. e4 e5 1-0" Date=2001.01.01
    game 2 Ivo Uma "1. d4 {solid} d5 0-1" Date=1999.01.01
} >two
game 3 Uma Ada "1. c4 *" >late
game 4 Ada Uma "1. e4 Ke7 *" >broken

# stays TEXT ARGUMENT...: "partie ARGUMENT... -o a" fails, says TEXT, and leaves the file a as it is.
stays() {
    stays_text=$1
    shift
    cp a before
    exits 2 partie "$@" -o a 2>err && contains err "$stays_text" && same a <before
}

check 'a form that loses content does not replace games' '
    cp two a
    for form in uci fen epd json csv tsv table markdown html; do
        stays "would replace the input a" convert --to "$form" a
        stays "would replace the input a" grep --to "$form" a
    done
    stays "would replace the input a" convert --one-tree a
    stays "would replace the input <stdin>" convert --fields Id <a
    partie convert --to coordinate --ascii a -o a
    contains a "d2-d4 {solid}"
'

check 'a part of the games does not replace all of them' '
    cp two a
    stays "not selected" grep --white Ada a
    stays "not selected" grep --white Nobody a
    stays "would replace" grep -m 1 a
    stays "would replace" grep --range 1 a
    stays "not selected" uniq -d a
    stays "not selected" uniq --by "plies" a
    stays "none of its games" uniq --against two a
    for tool in convert sort tag uniq grep repair; do stays --shard "$tool" --shard 2/2 a; done
    { read -r _ && stays "standard input starts" sort; } <a
'

check 'copies go, and other inputs join' '
    cat two two >a
    { echo "Not part of any game, and not in the replaced file." && cat late; } >other
    partie uniq a other -o a
    prints "1 2 3" ids a
'

check 'text between games is not lost, wherever it is' '
    for tool in convert sort tag uniq grep; do
        { cat two && echo "Uma withdrew here." && echo && cat late; } >a
        stays "line 15 would be lost" "$tool" a
        { cat two && echo "Signed by the arbiter"; } >a
        stays "line 15 would be lost" "$tool" <a
    done
    { many 6000 7 && echo "Far down." && cat two; } >a
    stays "line 42001 would be lost" sort a
    printf "e2e4\n# the main line\nd2d4\n" >a
    stays "line 2 would be lost" sort a
'

check 'lines that only a copy keeps stop convert, but not sort' '
    { cat two && echo "% from the second book" && cat late; } >a
    stays "line 15 would be lost" convert a
    partie sort a -o a
    contains a "% from the second book"
    printf "[White \"Ada\"]\nplayed blindfold\n[Black \"Ivo\"]\n\n1. e4 *\n" >a
    stays "line 2 would be lost" convert a
    game 1 Ada Ivo "1. e4 *" Annotator=Uma Annotator=Eve >a
    stays "line 4 would be lost" tag --set A=b a
    partie sort a -o a
    game 1 Ada Ivo "$(printf "1. e4\n%%kept by nobody\ne5 *")" >a
    stays "line 6 would be lost" convert a
    stays "line 6 would be lost" repair a
'

check 'comments between games, a byte order mark and CR LF are no obstacle' '
    { printf "\357\273\277{Round\none}\n" && cat two; } | sed "s/\$/\r/" >a
    partie sort a -o a
    partie convert a -o a
    contains a "{Round one}"
    prints "2 1" ids a
'

check 'printed text is not replaced by its games' '
    printf "A fine game.\n\nWhite. Black.\n1. P-K4 P-K4\n2. Kt-KB3 Kt-QB3\n" >a
    stays "printed text" convert --from printed a
'

check_with python3 'an archive is not replaced, whatever its name' '
    cp two games.pgn && echo Welcome >README && rm -f a
    python3 -m zipfile -c a games.pgn README
    stays "it is an archive" sort a
'

check 'a book is replaced only by a merge that keeps all its moves' '
    rm a
    partie book make -o a two
    partie book make -o first late
    stays "would replace the input a" book merge first a
    partie book merge a first -o a
'

check_with iconv 'a file whose encoding is not certain keeps its bytes' '
    {
        game 1 "Wałęsa, Michał" "Dąbrowski, Paweł" "1. e4 *" Date=2002.01.01
        game 2 "Żółć, Łukasz" "Wałęsa, Michał" "1. d4 *" Date=2001.01.01
    } >polish
    iconv -f UTF-8 -t CP1250 polish >a
    for tool in convert "tag --set A=b" "grep --to pgn" repair; do stays "with --encoding" $tool a; done
    partie sort a -o a
    iconv -f CP1250 -t UTF-8 a >sorted
    partie sort polish | same sorted
    partie convert --encoding CP1250 a -o a
    contains a "Żółć, Łukasz"
'

check 'a broken game that cannot be kept is not lost' '
    { cat two && seq 1001 | sed "s/.*/[Tag& \"x\"]/" && echo "1. e4 *"; } >a
    stays "cannot be kept" convert --keep-broken a
    partie convert --keep-broken --rejects saved a -o a || [ $? -eq 3 ]
    contains saved Tag1001
'

check 'a refusal changes no other output either' '
    cp two a && echo old >log && echo old >tally
    stays "none of its games" uniq --against two --log log --tally tally a
    holds log old
    holds tally old
'

# meanwhile COMMAND: runs COMMAND while a sort of the file a waits for its second input.
meanwhile() {
    cp two a && rm -f pipe && mkfifo pipe
    partie sort a pipe -o a 2>err &
    eval "$1" >pipe
    exits 2 wait $!
    contains err "changed it during this run"
}

check 'a file that is appended to or replaced during the run stays' '
    meanwhile "cat late >>a"
    prints "1 2 3" ids a
    meanwhile "cp late b && mv b a"
    prints 3 ids a
'

cp two leased
if python3 -c 'import fcntl; fcntl.fcntl(open("leased"), fcntl.F_SETLEASE, fcntl.F_RDLCK)' 2>&-; then
    check 'a file that a program keeps open for writing stays' '
        cp two a
        { stays "open for writing" sort a && cat late >&3; } 3>>a
        prints "1 2 3" ids a
    '
else
    skip 'a file that a program keeps open for writing stays' 'there are no leases'
fi

check 'a descriptor does not lead the output into an input' '
    cp two a
    exits 2 partie sort a -o /dev/stdout >>a
    same a <two
'

check 'a symbolic link stays, and a hard link that is left behind is reported' '
    cp two a && ln -s a soft && ln a hard
    partie sort a -o soft 2>err
    [ -L soft ]
    prints "2 1" ids a
    same hard <two
    contains err "hard links"
    rm soft hard
'

mkdir acl
if setfacl -d -m u:4321:rwx acl 2>&- && command -v python3 >/dev/null; then
    check 'a replaced file or part keeps its ACL and attributes, and gains none from its folder' '
        cd acl
        cp ../two a && setfacl --set u::rw,u:77:r,g::-,g:88:rw,o::- a
        python3 -c "import os; os.setxattr(\"a\", \"user.origin\", b\"club\")"
        cp ../two b && setfacl -b b && chmod 640 b
        cp ../two part-0001.pgn && setfacl --set u::rw,u:99:r,g::-,o::- part-0001.pgn
        getfacl -n a b part-0001.pgn >before
        partie tag --set A=b a -o a
        partie convert a -o b
        partie split --every 5 a
        getfacl -n a b part-0001.pgn | same before
        prints club python3 -c "import os; print(os.getxattr(\"a\", \"user.origin\").decode())"
    '
else
    skip 'a replaced file keeps its ACL and attributes' 'there are no ACLs'
fi

check 'a closed descriptor is not filled by an output' '
    cat two broken >a
    exits 3 partie convert a -o wanted
    exits 3 partie convert a -o out --rejects saved 2>&- <&-
    same out <wanted
    same saved <broken
    rm saved
    exits 2 partie convert a --rejects saved >&-
    [ ! -e saved ]
    exits 2 partie convert a -o out --rejects /dev/fd/3 3>&-
    exits 2 partie convert -o out <&-
    same out <wanted
'

many 20000 7 | sed "s/^1\\. .*/1. e4 Ke7 */" >rejects

check 'a closed pipe on one output does not cost another' '
    cat rejects two >a
    exits 0 partie convert -q --skip-broken --rejects - a -o out | head -c 1
    prints "1 2" ids out
    { many 20000 7 && cat broken; } >a
    rm -f saved
    partie convert --rejects saved a | head -c 1
    same saved <broken
'

check 'an input stays if its rejects went into a closed pipe' '
    cat rejects two >a
    stays "Broken pipe" convert -q --skip-broken --rejects - a | head -c 1
'

check_with script 'control characters in rejects do not reach a terminal' '
    game 5 "$(printf "\033[2J")" Ada "1. e5 *" >a
    script -qc "partie check --color never --rejects /dev/tty a" /dev/null >screen
    lacks screen "$(printf "\033[2J")"
    contains screen "[White \"\\x1b[2J\"]"
'

finish
