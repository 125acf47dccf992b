# Mending damaged records.
