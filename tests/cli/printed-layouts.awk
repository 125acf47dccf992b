# Sets games as a book might. Its input has a game a line: White, Black, result and movetext, parted
# by tabs. HEADING, MOVES and ENDING choose the layout; one that is not given is drawn anew for each
# game, from SEED. Writes the book, and to the file EXPECTED the players and result of each game.

# The same numbers in every awk.
function draw(count) {
    seed = seed * 16807 % 2147483647
    return 1 + int(seed / 128) % count
}

function pick(chosen, list,    names) {
    return chosen != "" ? chosen : names[draw(split(list, names, " "))]
}

function surname(name) {
    sub(/,.*/, "", name)
    return name
}

function print_heading(kind,    pair) {
    pair = white " - " black
    if (kind == "dash") print pair
    if (kind == "versus") print white " v. " black "\nKing's Gambit"
    if (kind == "place") print white " – " black ", London 1899"
    if (kind == "round") print "Round " NR ": " pair
    if (kind == "score") print pair " " $3
    if (kind == "number") print NR ". " pair
    if (kind == "bracket") print "(" NR ") " pair
    if (kind == "title") print "Game " NR "\n" pair
    if (kind == "date") print pair "\n1.5.1899"
    if (kind == "ratings") print "Board " NR "\n" white " (2100) vs " black " (1950) [C30]"
    if (kind == "full") print pair
    if (kind == "labels") print "White: " white "\nBlack: " black
    if (kind == "sides") print black " (Black) v. " white " (White)"
    if (kind == "german") print "Partie Nr. " NR ".\nWeiß: " white ". Schwarz: " black "."
}

function print_moves(kind, last,    count, words, i, line, is_number) {
    count = split($4, words, " ") - 1
    for (i = 1; i <= count; i++) {
        is_number = words[i] ~ /^[0-9]+\.$/
        if (kind == "wrapped" ? length(line words[i]) > 70 : is_number && kind != "line" && line) {
            print line
            line = ""
        }
        line = line (!line ? "" : kind == "columns" ? "    " : " ") words[i]
    }
    print line (last == "" ? "" : kind == "rows" || kind == "columns" ? "\n" : " ") last
}

function closing(kind) {
    if (kind == "none")
        return ""
    if (kind == "score")
        return $3
    if ($3 == "1/2-1/2")
        return kind == "german" ? "Remis." : "Drawn."
    if (kind == "german")
        return ($3 == "1-0" ? "Schwarz" : "Weiß") " giebt auf."
    if (kind == "verdict")
        return "and " ($3 == "1-0" ? "White" : "Black") " won."
    return ($3 == "1-0" ? "Black" : "White") " resigns."
}

BEGIN {
    FS = OFS = "\t"
}

{
    top = pick(heading, "dash versus place round score number bracket title date ratings full " \
        "labels sides german")
    end = pick(ending, "words german verdict score none")
    white = top == "full" ? $1 : surname($1)
    black = top == "full" ? $2 : surname($2)
    print_heading(top)
    if (draw(2) == 1)
        print ""
    print_moves(pick(moves, "rows columns wrapped line"), closing(end))
    if (draw(4) > 1)
        print ""
    is_told = end != "none" || top == "score" || $4 ~ /#/
    print white, black, is_told ? $3 : "*" >expected
}
