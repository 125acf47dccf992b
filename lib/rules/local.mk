# The rules of the game: positions, moves and how games end.
