# Opening books.
