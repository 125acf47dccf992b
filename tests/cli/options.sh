#!/bin/sh
# The option parser and the messages, through a tool with an option of every kind.
. "$(dirname "$0")/lib.sh"

PATH=$build/tests/cli:$PATH

# gives 'LINE...' ARGUMENT...: the tool prints these lines, here parted by spaces.
gives() {
    wanted=$1
    shift
    sample-tool "$@" >out && prints "$wanted" paste -s -d ' ' out
}

# refuses MESSAGE ARGUMENT...: the tool exits 2 with MESSAGE and the hint, and prints nothing.
refuses() {
    wanted=$1
    shift
    exits 2 sample-tool "$@" >out 2>err && holds out &&
        tr -d "'" <err >unquoted &&
        holds unquoted "partie-sample: $wanted" "Try partie-sample --help."
}

check 'an argument follows its option after =, after a space, or straight after a letter' '
    gives "output=a=b" --output=a=b &&
    gives "output=a" --output a &&
    gives "output=" --output= &&
    gives "jobs=2" -j2 &&
    gives "jobs=2" -j 2
'

check 'letters bundle, and the first that takes an argument takes the rest' '
    gives "verbose quiet output=v" -vqov &&
    gives "verbose output=x" -vo x
'

check 'options may follow operands, - is an operand, and -- ends the options' '
    gives "verbose operand=a operand=- operand=-q operand=--" a -v - -- -q --
'

check 'an argument may look like an option' '
    gives "output=--help" -o --help &&
    gives "output=-- operand=a" -o -- a
'

check 'the last string wins, and repeated strings keep their order' '
    gives "output=b player=Tal player=Keres" -oa --player Tal -ob --player=Keres
'

check 'an abbreviated or mistyped option is refused with a suggestion' '
    refuses "unknown option --verb; did you mean --verbose?" --verb &&
    refuses "unknown option --palyer; did you mean --player?" --palyer=Tal &&
    refuses "unknown option -strict; did you mean --strict?" -strict &&
    refuses "unknown option --xylophone" --xylophone
'

check 'an unknown letter is named whole, also outside ASCII' '
    refuses "unknown option -x" -vx &&
    refuses "unknown option -é" -é
'

check 'a missing or unwanted argument is refused' '
    refuses "option -o needs an argument: FILE" -vo &&
    refuses "option --to needs an argument: FORMAT" --to &&
    refuses "option --verbose takes no argument" --verbose=yes
'

check 'a number must be whole and within its bounds' '
    gives "jobs=1" -j1 && gives "jobs=64" -j64 &&
    refuses "-j: 0 is too small: the least is 1" -j0 &&
    refuses "-j: 65 is too large: the most is 64" -j65 &&
    refuses "-j: 18446744073709551617 is too large: the most is 64" -j18446744073709551617 &&
    for bad in -1 2x 1.5 " 2" ""; do
        refuses "--jobs: $bad is not a whole number of 1 or more" --jobs "$bad"
    done
'

check 'a size counts in powers of 1,024' '
    gives "memory=4096" --memory 4096 &&
    gives "memory=2048" --memory 2k &&
    gives "memory=33554432" --memory 32M &&
    gives "memory=33554432" --memory 32MiB &&
    gives "memory=1610612736" --memory 1.5GB &&
    gives "memory=1099511627776" --memory 1T
'

check 'a size that is malformed, too small or past 64 bits is refused' '
    refuses "--memory: 1023 is too small: the least is 1024" --memory 1023 &&
    refuses "--memory: 16777216T is too large: the most is 18446744073709551615" \
        --memory 16777216T &&
    for bad in M 3X 3MM 1.2.3 -1M ""; do
        refuses "--memory: $bad is not a size such as 4096, 500K, 32M or 2G" --memory "$bad"
    done
'

check 'a share is a fraction or a percentage' '
    gives "share=0.25" --share .25 && gives "share=1" --share 1 && gives "share=0.25" --share 25% &&
    for bad in 1.01 -0.1 nan 101% %; do
        refuses "--share: $bad is not a share such as 0.05 or 5%" --share "$bad"
    done
'

check 'a choice gives its index, and a wrong one a suggestion or the list' '
    gives "to=2" --to json &&
    refuses "--to: png is not a choice; did you mean pgn?" --to png &&
    refuses "--to: xml is not a choice; use pgn, coordinate or json" --to xml
'

check 'lists of choices add up, and an empty item is refused' '
    gives "strip=5" --strip nags,comments &&
    gives "strip=6" --strip nags --strip variations &&
    refuses "--strip: nag is not a choice; did you mean nags?" --strip comments,nag &&
    refuses "--strip:  is not a choice; use comments, variations or nags" --strip ""
'

check 'a range has both ends, one end, or one number' '
    gives "ply=10 30" --ply 10..30 && gives "ply=10 65535" --ply 10.. &&
    gives "ply=0 30" --ply ..30 && gives "ply=16 16" --ply 16
'

check 'a range that is malformed, backwards or out of bounds is refused' '
    refuses "--ply: 3..2 ends before it starts" --ply 3..2 &&
    refuses "--ply: 65536 is too large: the most is 65535" --ply 1..65536 &&
    for bad in .. 1-3 1...3 1..2..3 ""; do
        refuses "--ply: $bad is not a range such as 10..30, 10.., ..30 or 16" --ply "$bad"
    done
'

check 'a callback takes its argument, or says why not' '
    gives "square=e4" --touched-square e4 &&
    refuses "--touched-square: e is not a square" --touched-square e
'

check 'the earlier group has a name or a letter that two groups use' '
    gives "verbose to=0" --to pgn -v &&
    gives "shared" --strict
'

check 'control characters in an argument do not reach the terminal' '
    refuses "unknown option --\\x1b[2J\\nx" "$(printf -- "--\033[2J\nx")"
'

check 'the help comes from the tables, wrapped at 80 columns' '
    sample-tool --help >actual &&
    same actual <<END
Usage: partie-sample [OPTION...] [FILE...]
   or: partie-sample --strict FILE
Show what was given.

Options:
  -v, --verbose             say more
  -q, --quiet               say less
  -o, --output FILE         write to FILE
      --player NAME         select a player
  -j, --jobs N              use N threads
      --memory SIZE         use this much
      --share P             keep this share
      --to FORMAT           write: pgn, coordinate or json
      --strip LIST          leave out these parts of each game: comments,
                            variations or nags
      --ply RANGE           only these plies
      --touched-square SQUARE
                            move from here

Shared:
      --strict              loses its letter

  -h, --help                show this help
      --version             show the version

The manual: partie help sample
END
'

check 'the dump has five cells for each option in force' '
    sample-tool --dump-options | grep -e ^--to"$tab" -e ^--output -e ^--strict | tr "\t" "|" >actual &&
    holds actual "--output|-o|FILE||write to FILE" "--to||FORMAT|pgn coordinate json|write" \
        "--strict||||loses its letter"
'

check 'a tool and its subcommands have the version of the package' '
    version=$(sed -n "s/^AC_INIT.*\[\([0-9.]*\)\])/\1/p" "$top/configure.ac") &&
    gives "partie-sample $version" --version &&
    gives "partie-sample $version" --commands make --version
'

check 'a subcommand gets the arguments after its name, and speaks under that name' '
    gives "verbose operand=a" --commands make a -v &&
    exits 2 sample-tool --commands make -x 2>err &&
    contains err "partie-sample make: unknown option"
'

check 'a missing or unknown subcommand is refused' '
    refuses "a command must come first: make or probe" --commands &&
    refuses "a command must come first: make or probe" --commands -v make &&
    refuses "unknown command prboe; did you mean probe?" --commands prboe &&
    refuses "unknown command list; use make or probe" --commands list
'

check 'the help of a tool with subcommands lists them' '
    sample-tool --commands --help >actual &&
    contains actual "  probe                     look into one"
'

if [ -w /dev/full ]; then
    check 'a failed write to standard output is trouble' '
        exits 2 sample-tool --help >/dev/full 2>err &&
        holds err "partie-sample: standard output: cannot write: No space left on device"
    '
else
    skip 'a failed write to standard output is trouble' 'there is no /dev/full'
fi

check 'a closed pipe ends a tool quietly' '
    { sample-tool $(seq 30000) 2>err && : >succeeded; } | head -n 1 >actual &&
    holds actual operand=1 && holds err && test -f succeeded
'

finish
