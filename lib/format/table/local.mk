# Tables: aligned, TSV, CSV, JSON and Markdown.
