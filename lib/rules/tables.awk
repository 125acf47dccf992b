# Prints the tables that attacks.h declares, so that nothing is computed at start-up.
# awk has no 64-bit integers, so a bitboard is built in RANKS, one byte for each rank.

function on_board(file, rank) { return file >= 0 && file < 8 && rank >= 0 && rank < 8 }

# Adds up to STEPS squares from SQUARE in one direction.
function walk(square, file_step, rank_step, steps,    file, rank) {
    file = square % 8 + file_step
    rank = int(square / 8) + rank_step
    for (; steps > 0 && on_board(file, rank); steps--) {
        ranks[rank] += 2 ^ file
        file += file_step
        rank += rank_step
    }
}

# Walks in a direction and in the three that quarter turns give.
function walk_around(square, file_step, rank_step, steps) {
    walk(square, file_step, rank_step, steps)
    walk(square, -rank_step, file_step, steps)
    walk(square, -file_step, -rank_step, steps)
    walk(square, rank_step, -file_step, steps)
}

function print_set(    rank) {
    printf "0x"
    for (rank = 7; rank >= 0; rank--) {
        printf "%02x", ranks[rank]
        ranks[rank] = 0
    }
    print "U,"
}

function add_attacks(square, kind) {
    if (kind == "itself") walk(square, 0, 0, 1)
    if (kind == "white pawn") { walk(square, -1, 1, 1); walk(square, 1, 1, 1) }
    if (kind == "black pawn") { walk(square, -1, -1, 1); walk(square, 1, -1, 1) }
    if (kind == "knight") { walk_around(square, 1, 2, 1); walk_around(square, 2, 1, 1) }
    if (kind == "bishop" || kind == "queen") walk_around(square, 1, 1, 7)
    if (kind == "rook" || kind == "queen") walk_around(square, 1, 0, 7)
    if (kind == "king") { walk_around(square, 1, 0, 1); walk_around(square, 1, 1, 1) }
    if (kind == "alfil") walk_around(square, 2, 2, 1)
    if (kind == "file") { walk(square, 0, 1, 7); walk(square, 0, -1, 7) }
    if (kind == "rising") { walk(square, 1, 1, 7); walk(square, -1, -1, 7) }
    if (kind == "falling") { walk(square, 1, -1, 7); walk(square, -1, 1, 7) }
}

function print_row(before, kind, after,    square) {
    print before "{"
    for (square = 0; square < 64; square++) {
        add_attacks(square, kind)
        print_set()
    }
    print "}" after
}

function print_rows(name, list,    kinds, count, i) {
    count = split(list, kinds, ",")
    print "const pt_bitboard " name "[" count "][64] = {"
    for (i = 1; i <= count; i++)
        print_row("", kinds[i], ",")
    print "};"
}

function print_rays(square, way) {
    print "{"
    walk(square, 0, way, 7); print_set()
    walk(square, way, 0, 7); print_set()
    walk(square, way, way, 7); print_set()
    walk(square, -way, way, 7); print_set()
    print "},"
}

function print_rays_to(    kinds, square, i) {
    split("king,knight,black pawn,none,king,knight,white pawn,none", kinds, ",")
    print "const pt_attack_rays pt_rays_to[65] = {"
    for (square = 0; square < 64; square++) {
        print "{"
        print_rays(square, 1)
        print_rays(square, -1)
        print "{{"
        for (i = 1; i <= 8; i++) {
            add_attacks(square, kinds[i])
            print_set()
            if (i == 4)
                print "}, {"
        }
        print "}}},"
    }
    print "};"
}

function sign(x) { return (x > 0) - (x < 0) }

function print_pairs(name, to_edge,    from, to, across, up, wide, high) {
    print "const pt_bitboard " name "[64][64] = {"
    for (from = 0; from < 64; from++) {
        print "{"
        for (to = 0; to < 64; to++) {
            across = to % 8 - from % 8
            up = int(to / 8) - int(from / 8)
            wide = across * sign(across)
            high = up * sign(up)
            if (from != to && (wide == 0 || high == 0 || wide == high))
                walk(from, sign(across), sign(up), to_edge ? 7 : (wide > high ? wide : high) - 1)
            print_set()
        }
        print "},"
    }
    print "};"
}

function slide(file, step, inner,    reached) {
    for (file += step; file >= 0 && file < 8; file += step) {
        reached += 2 ^ file
        if (int(inner * 2 / 2 ^ file) % 2)
            break
    }
    return reached
}

function print_bits_as_bytes(    bits, i) {
    print "const uint64_t pt_bits_as_bytes[256] = {"
    for (bits = 0; bits < 256; bits++) {
        for (i = 0; i < 8; i++)
            ranks[i] = int(bits / 2 ^ i) % 2
        print_set()
    }
    print "};"
}

BEGIN {
    print "#include \"rules/attacks.h\""
    print_rows("pt_pawn_attacks", "white pawn,black pawn")
    print_rows("pt_pseudo_attacks", "none,none,knight,bishop,rook,queen,king")
    print_rows("pt_line_masks", "file,rising,falling")
    print_row("const pt_bitboard pt_alfil_attacks[64] =", "alfil", ";")
    print_row("const pt_bitboard pt_square_bits[64] =", "itself", ";")
    print_bits_as_bytes()
    print_rays_to()
    print_pairs("pt_between", 0)
    print_pairs("pt_ray", 1)
    print "const uint8_t pt_rank_attacks[8][64] = {"
    for (file = 0; file < 8; file++) {
        print "{"
        for (inner = 0; inner < 64; inner++)
            print slide(file, 1, inner) + slide(file, -1, inner) ","
        print "},"
    }
    print "};"
}
