#!/bin/sh
# partie names, and how --player finds a person.
. "$(dirname "$0")/lib.sh"

# Turns lines of "white|year|rating|black|round|FIDE id" into games. The later cells may be missing.
games() {
    awk -F '|' '{
        printf "[Event \"Open\"]\n[Date \"%s.??.??\"]\n", $2 ? $2 : "????"
        printf "[Round \"%s\"]\n[White \"%s\"]\n[Black \"%s\"]\n", $5 ? $5 : "?", $1, $4 ? $4 : "?"
        printf "[WhiteElo \"%s\"]\n[WhiteFideId \"%s\"]\n\n1. e4 *\n\n", $3, $6
    }'
}

# renamed GAME...: prints "old > new" for each name that the map of these games changes.
renamed() {
    printf '%s\n' "$@" | games | partie names --no-header >map.tsv &&
        awk -F '\t' '$1 != $2 { print $1 " > " $2 }' map.tsv
}

# apart GAME...: no names are joined.
apart() {
    renamed "$@" >actual && holds actual
}

# found NAME OPTION...: prints the White players that --player NAME finds in some.pgn.
found() {
    partie grep --to tsv --no-header --fields White --player "$@" some.pgn 2>err | paste -sd '|' -
}

check 'each kind of spelling is joined to the fullest name' '
    while IFS=">" read -r old new; do
        prints "$old > $new" renamed "$old|1990|2500" "$new|1991|2510" "$new|1992|2510"
    done <<END
HUEBNER,ROBERT>Hübner, Robert
GM Anand, Viswanathan>Anand, Viswanathan
Reuben Fine>Fine, Reuben
Jussupow, Artur>Yusupov, Artur
Kortchnoi, Victor>Kortschnoj, Viktor
Корчной, Виктор>Korchnoi, Viktor
Bogolubov, Efim>Bogoljubow, Efim
Adams,Mi>Adams, Michael
Ivanov,IgorV>Ivanov, Igor V
Bruzon Batista, Lazaro>Bruzon, Lazaro
Sokolov,Iv NED>Sokolov, Ivan
Mc Donald, Neil>McDonald, Neil
Wang,Hao>Wang Hao
END
'

check 'similar names of different people stay apart, however well their games fit' '
    while IFS=">" read -r one other; do
        apart "$one|1990|2500" "$one|1990|2505" "$other|1990|2500" "$other|1990|2505"
    done <<END
Polgar,S>Polgar, Judit
Ivanov, Alexandr>Ivanova, Alexandra
Garcia, Gildardo>Garcia, Gilberto
Petrov,Martin>Petrov,Martina
Petrosian, Tigran L>Petrosian, Tigran V
Wang Yu>Wang Yue
Wang,Yu>Wang,Yue
Li Yang>Yang Li
Zhang Zhong>Zhang Chong
Nguyen Van Huy>Nguyen Van
Sokolov,I NED>Sokolov,I RUS
Byrne, Robert Jr>Byrne, Robert
Kasparov & Short>Kasparov, Garry
Kasparov>Kasparov, Garry
Stockfish 15>Stockfish 16
END
'

check 'the games tell namesakes apart' '
    prints "Hort,V > Hort, Vlastimil" renamed "Hort,V|1990|2500|Tal|1" "Hort, Vlastimil|1990|2500|Euwe|2"
    apart "Hort,V|1990|2500|Tal|1" "Hort, Vlastimil|1990|2500|Euwe|1"
    contains map.tsv "two games in one round"
    apart "Hort,V|1990|2500|Hort, Vlastimil" "Hort, Vlastimil|1990|2500"
    apart "Hort,V|1990|1900" "Hort, Vlastimil|1990|2500"
    apart "Hort,V|1930" "Hort, Vlastimil|1990"
    apart "Hort,V|1990|2500|||300001" "Hort, Vlastimil|1990|2500|||300002"
'

check 'one FIDE id joins a changed surname, and one game joins a surname alone' '
    prints "Lahno, Kateryna > Lagno, Kateryna" renamed "Lahno, Kateryna|2005||||14109336" \
        "Lagno, Kateryna|2015||||14109336" "Lagno, Kateryna|2016||||14109336"
    prints "Hort > Hort, Vlastimil" renamed "Hort|1990||Tal|3" "Hort, Vlastimil|1990||Tal|3"
'

check 'an initial that fits two people is a doubt, unless the ratings decide' '
    prints "Polgar,S > Polgar, Sofia" renamed "Polgar,S|1990|2300" "Polgar, Sofia|1990|2310" \
        "Polgar, Susan|1990|2550"
    apart "Polgar,S|1990" "Polgar, Sofia|1990" "Polgar, Susan|1990"
    holds map.tsv "Polgar,S${tab}Polgar,S${tab}1${tab}doubt: may be Polgar, Sofia or Polgar, Susan"
'

check 'tag --map takes the map as it is, in TSV and CSV, and a doubt changes nothing' '
    printf "%s\n" Polgar,S "Polgar, Sofia" "Polgar, Susan" Polgar,Ju "Polgar, Judit" | games >in.pgn
    for format in tsv csv; do
        partie names --to $format in.pgn -o map.$format
        partie tag --map map.$format in.pgn 2>err | partie convert --to tsv --fields White >actual
        holds actual White Polgar,S "Polgar, Sofia" "Polgar, Susan" "Polgar, Judit" "Polgar, Judit"
        holds err
    done
'

printf '%s\n' 'Müller, A' 'Mueller, A' 'Miller, A' 'Bär, B' 'Baer, B' 'Wang Yu' 'Wang Yue' \
    'Korchnoi,V' 'Kortschnoj, Viktor' 'Kortschnoj, Viktor' 'Kortschnoj, Igor' 'Polgar,J' \
    'Polgar, Janos' 'Polgar, Judit' 'Polgar, Zsuzsa' 'Polgar,Zsu' | games >some.pgn
cat >players.ssp <<'END'
# A comment
@PLAYER "., -_*"
Polgar,  Susan #GM HUN [2577] 1969.04.19
   %Bio FIDEID 700088
   = Polgar, Zsuzsa
@SITE "., -_()"
Wien
   = Wang Yu
END

check '--player matches regular respellings, and no other names' '
    prints "Müller, A|Mueller, A" found Müller
    prints "Müller, A|Mueller, A" found Mueller
    prints "Bär, B|Baer, B" found Baer
    prints "Wang Yu" found "Wang Yu"
    holds err
'

check 'a note names the spellings that --player leaves out, with their games' '
    prints Korchnoi,V found Korchnoi
    holds err "partie-grep: \"Korchnoi\" does not match these names, which may be the same player: \"Kortschnoj, Viktor\" (2 games); see partie-names(1)"
    found Korchnoi --player Kortschnoj && holds err
    found Korchnoi -q && holds err
    prints "" found "Polgra, Judit"
    contains err "no player is called \"Polgra, Judit\"; similar names: "
    contains err "\"Polgar, Judit\" (1 game)"
    partie stats --white Korchnoi some.pgn 2>err >out
    contains err "\"Kortschnoj, Viktor\" (2 games)"
'

check '--names adds the other spellings, and leaves out an initial that is somebody else' '
    printf "Korchnoi,V\tKortschnoj, Viktor\nPolgar,J\tPolgar, Janos\n" >names.tsv
    for name in Korchnoi "Korchnoi, Viktor"; do
        prints "Korchnoi,V|Kortschnoj, Viktor|Kortschnoj, Viktor" found "$name" --names names.tsv
        holds err
    done
    prints "Polgar, Judit" found "Polgar, Judit" --names names.tsv
    exits 2 partie grep --player Tal --names absent.tsv some.pgn
'

check 'query finds the same games and gives the same note as grep' '
    partie index --keep-duplicates some.db some.pgn
    prints 3 partie query some.db --count --player Korchnoi --names names.tsv
    prints 2 partie query some.db --count --player Müller
    prints 1 partie query some.db --count --player Korchnoi 2>err
    contains err "\"Kortschnoj, Viktor\" (2 games)"
'

check 'saved statistics of a search with a map are not merged with those of one without' '
    partie stats --player Korchnoi --names names.tsv --save with.stats some.pgn
    partie stats --player Korchnoi --save without.stats some.pgn
    exits 2 partie stats --merge with.stats without.stats 2>err
    contains err --names
'

check '--spelling knows names that no rule finds' '
    prints "Polgar, Zsuzsa|Polgar,Zsu" found "Polgar, Susan" --spelling players.ssp
    partie names --spelling players.ssp some.pgn | grep -e Susan -e Wien | cut -f 1,2 >actual
    holds actual "Polgar, Zsuzsa${tab}Polgar, Susan" "Polgar,Zsu${tab}Polgar, Susan"
    echo "Polgar, Zsuzsa|1950" | games | partie names --no-header --spelling players.ssp >actual
    holds actual
    exits 2 partie names --spelling some.pgn some.pgn 2>err
    contains err "no @PLAYER line"
'

check 'the spelling with accents wins a tie, but not against more games' '
    prints "Mueller, Hans > Müller, Hans" renamed "Mueller, Hans|1990|2500" "Müller, Hans|1991|2500"
    prints "Müller, Hans > Mueller, Hans" renamed "Mueller, Hans|1990|2500" "Müller, Hans|1991|2500" \
        "Mueller, Hans|1992|2500"
'

finish
