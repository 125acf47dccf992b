#!/bin/sh
# The front command, moved among stand-ins for the tools and for man.
. "$(dirname "$0")/lib.sh"

# stand_in PATH: a program that prints its path and arguments, and exits 3.
stand_in() {
    printf '#!/bin/sh\nprintf "[%%s]" %s "$@"; echo; exit 3\n' "$1" >"$1" && chmod +x "$1"
}

mkdir -p prefix/bin prefix/share/man/man1 prefix/share/man/man7 tree/build tree/man path viewer
cp "$build/partie" prefix/bin
cp "$build/partie" tree/build
for program in prefix/bin/partie-check path/partie-check path/partie-extra viewer/man; do
    stand_in $program
done
touch prefix/share/man/man1/partie-check.1 prefix/share/man/man7/partie-fields.7 \
    prefix/share/man/man1/partie.1 prefix/share/man/man7/partie.7 tree/man/partie-check.1
here=$(pwd -P)

# runs OUTPUT FOLDER-ON-PATH COMMAND...: COMMAND ends in a stand-in, which prints OUTPUT.
runs() {
    wanted=$1 folder=$2
    shift 2
    exits 3 env PATH="$here/$folder" "$@" >out && holds out "$wanted"
}

# refuses MESSAGE ARGUMENT...
refuses() {
    wanted=$1
    shift
    exits 2 env PATH="$here/path" prefix/bin/partie "$@" >out 2>err && holds out &&
        tr -d "'" <err >unquoted && holds unquoted "partie: $wanted" "Try partie --help."
}

check 'a tool beside partie runs before one on PATH, with its arguments and its status' '
    runs "[prefix/bin/partie-check][-q][a b][]" path prefix/bin/partie check -q "a b" ""
'

check 'a link to partie finds the tools beside the real one' '
    ln -s prefix/bin/partie link &&
    runs "[prefix/bin/partie-check]" path ./link check
'

check 'any partie-NAME on PATH is a tool' '
    runs "[path/partie-extra][x]" path prefix/bin/partie extra x
'

check 'a mistyped tool gets a suggestion' '
    refuses "unknown tool covnert; did you mean convert?" covnert &&
    refuses "unknown tool xylophone" xylophone &&
    refuses "unknown option --xylophone" --xylophone
'

check 'a tool that is not installed is said to be missing' '
    refuses "partie-index is neither beside partie nor on PATH" index
'

check 'the name of a tool is not a path, and cannot steer the terminal' '
    mkdir prefix/bin/partie-x && stand_in prefix/bin/partie-x/y &&
    refuses "unknown tool x/y" x/y &&
    refuses "unknown tool \\x1b[2J" "$(printf "\033[2J")"
'

check 'a tool that cannot be run is trouble, with the reason' '
    touch prefix/bin/partie-sort &&
    exits 2 prefix/bin/partie sort 2>err &&
    holds err "partie: $here/prefix/bin/partie-sort: cannot run: Permission denied"
'

check 'the help lists the tools, and with no arguments that is a usage error' '
    partie --help >help && partie help | same help &&
    exits 2 partie 2>err && same help <err &&
    awk "/^  [a-z]/ { print \$1 }" help >actual &&
    holds actual check convert grep tag names sort uniq split stats pos index query serve book analyse repertoire repair chaturaji spark
'

check 'help shows the page under the prefix that partie was moved to' '
    pages=$here/prefix/bin/../share/man &&
    runs "[viewer/man][$pages/man1/partie-check.1]" viewer prefix/bin/partie help check &&
    runs "[viewer/man][$pages/man7/partie-fields.7]" viewer prefix/bin/partie help fields &&
    runs "[viewer/man][$pages/man1/partie.1]" viewer prefix/bin/partie help partie &&
    runs "[viewer/man][$pages/man7/partie.7]" viewer prefix/bin/partie help guide
'

check 'in a build tree, help shows the page in the source' '
    runs "[viewer/man][$here/tree/build/../man/partie-check.1]" viewer tree/build/partie help check
'

check 'without man, help shows the options of the tool' '
    runs "[prefix/bin/partie-check][--help]" path prefix/bin/partie help check
'

check 'a mistyped topic gets a suggestion' '
    refuses "unknown topic qeury; did you mean query?" help qeury
'

check 'a topic that man does not have is a usage error' '
    mkdir bare && printf "#!/bin/sh\nexit 16\n" >bare/man && chmod +x bare/man
    exits 2 env PATH="$here/bare" prefix/bin/partie help zugzwang 2>err
    contains err "unknown topic"
    contains err zugzwang
'

if [ -n "${PARTIE_SANITIZER-}" ]; then
    skip 'partie loads at most libc and utf8proc' 'a sanitizer brings its own'
else
    check_with objdump 'partie loads at most libc and utf8proc' '
        objdump -p "$build/partie" | sed -n "s/^ *NEEDED *\([a-z0-9]*\).*/\1/p" >actual
        exits 1 grep -vx -e libc -e libutf8proc actual
    '
fi

finish
