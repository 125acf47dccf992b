# Turns data/move_words.tsv into pt_move_words, with one row for each spelling, and
# pt_result_verbs.
BEGIN {
    FS = "\t"
    print "#include \"notation/result_verbs.h\""
    print "#include \"notation/printed_grammar.h\""
}

/^#/ || $1 == "meaning" { next }

$1 == "result" {
    gsub(/[|]/, " ")
    verbs = verbs sprintf("{PT_SAYS_%s, %d, \"%s\", %s},\n", toupper($2), $4 == "no", $5,
        $6 == "*" ? "0" : $6 == "-" ? "\"\"" : "\"" $6 "\"")
    next
}

{
    value = $2 ~ /^[a-z]/ ? ($1 == "wing" ? "PT_SPEC_CASTLE_" : "PT_") toupper($2) : $2 - ($1 == "rank")
    count = split($5, spellings, "|")
    for (i = 1; i <= count; i++) {
        key = spellings[i] ~ /^[ -~]/ ? "'" tolower(substr(spellings[i], 1, 1)) "'" : 0
        buckets[key] = buckets[key] sprintf("{\"%s\", PT_TOK_%s, %s, %d, %d, %d},\n", spellings[i],
            toupper($1), value, $3 != "descriptive", $3 != "algebraic", $4 == "yes")
    }
}

END {
    print "const pt_move_word *const pt_move_words[128] = {"
    for (key in buckets)
        print "[" key "] = (const pt_move_word[]){" buckets[key] "{0}},"
    print "};\nconst pt_result_verb pt_result_verbs[] = {\n" verbs "{0}};"
}
