# Counting games, and the reports.
