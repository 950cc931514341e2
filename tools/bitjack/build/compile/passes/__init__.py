"""The optimiser: one pass a file. Each takes a linked program and makes it smaller, in place."""
