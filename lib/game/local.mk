# The game tree, its tags and its diagnostics.
