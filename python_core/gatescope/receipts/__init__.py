"""Receipts: what was decided, on which bytes, by which code, and whether that still holds."""
