"""Tells a table's totals from its cases. Arithmetic decides, so the language and the place do not matter."""
