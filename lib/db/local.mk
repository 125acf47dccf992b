# The SQLite database and its position index.
