# Tagging, sorting, splitting and weeding collections.
