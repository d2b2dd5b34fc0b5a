"""Gatescope checks claims against existing evidence and answers PASS, FAIL or REVIEW."""

__version__ = "0.1.0"
