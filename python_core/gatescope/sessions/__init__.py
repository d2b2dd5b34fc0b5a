"""Agent sessions as typed events, in no agent's dialect."""

ANALYSIS_VERSION = 2
"""Raise it when a change to the core could alter a session's verdicts. Stored sessions are then judged again."""
