# Printed records, which have no tags.
