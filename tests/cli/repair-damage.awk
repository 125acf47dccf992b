# Damages games that stand one to a line, with their move numbers and no result.
# Variables: kind (slip, missing, doubled or scan), and seed.

# The same numbers in every awk.
function below(bound) {
    seed = (seed * 16807) % 2147483647
    return int(seed / 7) % bound
}

# Puts the last rank or file of a move one off.
function slip(move,    at, row, place) {
    for (at = length(move); at && index("12345678", substr(move, at, 1)) == 0; at--)
        continue
    if (!at)
        return move == "O-O" ? "O-O-O" : "O-O"
    at -= below(2)
    row = substr(move, at, 1) ~ /[1-8]/ ? "2123456787" : "babcdefghg"
    place = index(substr(row, 2), substr(move, at, 1)) + 1
    return substr(move, 1, at - 1) substr(row, place + 2 * below(2) - 1, 1) substr(move, at + 1)
}

# Loses, adds or replaces one character in 25, with no regard for what looks alike.
function scan(text,    out, at, fate, junk) {
    junk = "abcdefghijklmnopqrstuvwxyz0123456789"
    for (at = 1; at <= length(text); at++) {
        fate = below(100)
        if (fate > 2)
            out = out substr(text, at, 1)
        if (fate > 0 && fate < 4)
            out = out substr(junk, below(length(junk)) + 1, 1)
    }
    return out
}

{
    # The third word of each three is Black's move. The last moves have none after them to tell.
    field = 3 * below(int(NF / 3) - 4) + 2 + below(2)
    if (kind == "slip")
        $field = slip($field)
    else if (kind == "missing")
        $field = ""
    else if (kind == "doubled")
        $field = $field " " $field
    else
        $0 = scan($0)
    print "[Event \"?\"]\n\n" $0 " *\n"
}
