"""A shop's help desk, small enough to read at once."""
