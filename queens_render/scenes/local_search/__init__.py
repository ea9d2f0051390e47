"""The film of a local search: its stage, its plot of attacking pairs, and its director."""
