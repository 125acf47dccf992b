# Fields, expressions, patterns and opening names.
