"""Brings the store up to date: reads what is new in the logs, then judges what changed."""
