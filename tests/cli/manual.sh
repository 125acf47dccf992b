#!/bin/sh
# Checks that the examples in the manual work, and that it describes every option.
. "$(dirname "$0")/lib.sh"

# Writes each example of the text on standard input as N.command, and what it shows as N.shown.
# A command begins with "$ ", and goes on in lines that are indented further.
extract_examples() {
    awk '
        match($0, /^ *\$ /) {
            indent = RLENGTH - 2
            name = sprintf("%03d", ++count)
            in_command = 1
            print substr($0, RLENGTH + 1) >(name ".command")
            next
        }
        /^$/ || /^\./ { name = "" }
        name == "" { next }
        in_command && substr($0, indent + 1, 1) == " " { print >(name ".command"); next }
        { in_command = 0; print substr($0, indent + 1) >(name ".shown") }'
}

page_examples() {
    sed 's/\\(em/—/g; s/\\e/\\/g' "$top/man/$1" | extract_examples
}

# run_examples FOLDER: in order, each as a check of its own.
run_examples() {
    cd "$1" || exit 1
    check "$1 has examples" '[ -f 002.command ]'
    for command in *.command; do
        program=$(sed -n '1s/ .*//p' "$command")
        ! grep -q 'partie analyse' "$command" || program="$program stockfish"
        check_with "$program" "$1: $(head -n 1 "$command")" '
            sh -e "$command" >output
            [ ! -f "${command%.*}.shown" ] || grep . output | same "${command%.*}.shown"
        '
    done
    cd ..
}

mkdir README guide guide/club stand-ins
cp -R "$top/seeds" README/ && cp -R "$top/seeds" guide/ && chmod -R u+w README guide
(cd README && extract_examples <"$top/README")
run_examples README

# The files that the guide speaks of, and a Slurm that runs an array of four here and now.
cat >stand-ins/sbatch <<'END'
#!/bin/sh
[ "$1 $2 $3" = '--wait --array=1-4 --wrap' ] || exit 2
for SLURM_ARRAY_TASK_ID in 1 2 3 4; do
    export SLURM_ARRAY_TASK_ID
    sh -c "$4" || exit
done
END
chmod +x stand-ins/sbatch
PATH=$PWD/stand-ins:$PATH
export PARALLEL_HOME="$PWD"
(
    cd guide && classics=seeds/classics.pgn
    cp "$classics" club/old.pgn && cp "$classics" club/new.pgn && cp "$classics" big.pgn
    printf '[White "Tal"]\n[Black "%s"]\n[Date "1980"]\n\n1. e4 e6 2. d4 d5 3. Nc3 %s 0-1\n\n' \
        'Kortschnoj, Viktor' Nf6 'Kortschnoj, Viktor' dxe4 'Korchnoi, Viktor' Bb4 >masters.pgn
    partie tag --set White=new --set Black=old -o match.pgn "$classics"
    partie tag --set WhiteElo=2100 --set BlackElo=2200 --set TimeControl=180+2 -o dump.pgn.zst "$classics"
    # Without GNU parallel its example is skipped, but the next needs its files.
    partie stats --save part1.stats big.pgn
    page_examples partie.7
)
run_examples guide

for page in partie.1 partie-names.1 partie-analyse.1 partie-book.1 partie-chaturaji.1 partie-repertoire.1 partie-spark.1 \
    partie-search.7; do
    mkdir "$page" && cp -R README/seeds "$page"
    (cd "$page" && page_examples "$page")
    run_examples "$page"
done

# page_options PAGE...: the long options that the pages describe.
page_options() {
    (cd "$top/man" && cat "$@") | sed 's/\\-/-/g' | grep '^\.It ' | grep -o 'Fl -[a-z][a-z0-9-]*' |
        sed 's/^Fl /-/' | sort -u
}

# tool_options TOOL: the long options that it takes, in any of its subcommands.
tool_options() {
    partie "$1" --dump-options | cut -f 1 | while read -r word; do
        case $word in
        -*) echo "$word" ;;
        *) partie "$1" "$word" --dump-options | cut -f 1 ;;
        esac
    done | sort -u
}

for tool in $(partie --dump-options | cut -f 1 | grep -vx spark); do
    check "the options of partie $tool are those of its page and of the common ones" '
        tool_options "$tool" >taken
        [ -s taken ]
        borrowed=
        case $tool in grep | query) borrowed=partie-convert.1 ;; esac
        page_options "partie-$tool.1" partie.1 partie-fields.7 $borrowed | comm -13 - taken >undescribed
        holds undescribed
        page_options "partie-$tool.1" | comm -23 - taken >unknown
        holds unknown
    '
done

check 'every page that the manual refers to as ours is there' '
    cat "$top"/man/*.[1-9] | sed -n "s/.*Xr \(\(lib\)*partie[a-z-]*\) \([1-9]\).*/\1.\3/p" | sort -u >named
    (cd "$top/man" && ls -- *.[1-9]) | same named
'

finish
