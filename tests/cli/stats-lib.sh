# Helpers for the tests of partie-stats. Read after lib.sh.

# game WHITE BLACK RESULT MOVES [NAME VALUE]...: prints a game with these further tags.
game() {
    printf '[White "%s"]\n[Black "%s"]\n[Result "%s"]\n' "$1" "$2" "$3"
    case $3 in
    +/-) game_end="$4 1-0" ;;
    -/+) game_end="$4 0-1" ;;
    -/- | 0-0) game_end="$4 *" ;;
    *) game_end="$4 $3" ;;
    esac
    shift 4
    [ $# -eq 0 ] || printf '[%s "%s"]\n' "$@"
    printf '\n%s\n\n' "$game_end"
}

# table ARGUMENT... <<EOF: partie-stats prints this CSV.
table() {
    partie-stats --to csv --raw "$@" >actual </dev/null && same actual
}

# columns NAME,... ARGUMENT... <<EOF: these columns of that table, without the header.
columns() {
    columns_wanted=$1
    shift
    partie-stats "$@" >whole </dev/null &&
        awk -F '\t' -v wanted="$columns_wanted" '
            NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; n = split(wanted, name, ","); next }
            { for (i = 1; i <= n; i++) printf "%s%s", $at[name[i]], i < n ? "," : "\n" }
        ' whole >actual && same actual
}

# refused TEXT ARGUMENT...: partie-stats prints nothing, says TEXT and exits with 2.
refused() {
    refused_text=$1
    shift
    exits 2 partie-stats "$@" >out 2>err && holds out && contains err "$refused_text"
}

reports() {
    echo summary players openings endings material phases squares crosstable match
}
