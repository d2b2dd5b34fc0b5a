"""Reads what a command printed: which lines belong to which program, and what they say."""
