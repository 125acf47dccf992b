# Prints the rows of the table that fen_write.c describes, one for each occupancy of a rank.

function print_word(bytes,    file) {
    printf "0x"
    for (file = 0; file < 8; file++)
        printf "%02x", bytes[file]
    printf "U,"
}

function is_taken(file) { return int(taken / 2 ^ file) % 2 }

BEGIN {
    for (taken = 0; taken < 256; taken++) {
        split("", digits)
        split("", gap_before)
        split("", distance)
        size = gaps = run = 0
        for (file = 0; file < 8; file++) {
            if (is_taken(file)) {
                if (run > 1)
                    distance[++gaps] = file - size
                gap_before[file] = gaps
                size++
                run = 0
            } else {
                if (run++ == 0)
                    size++
                digits[size - 1] = 48 + run
            }
        }
        printf "{{"
        for (gap = 1; gap <= 2; gap++) {
            for (file = 0; file < 8; file++) {
                letters[file] = gap_before[file] == gap ? 255 : 0
                factor[file] = file >= 8 - distance[gap] ? 255 : 0
            }
            printf "{"
            print_word(letters)
            print_word(factor)
            printf "},"
        }
        printf "},"
        print_word(digits)
        print size + 1 "},"
    }
}
