# The pipeline from any input, through a tool's step, to its output.
