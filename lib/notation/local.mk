# One move or position, and its text.
