"""From an agent's log to events, findings and a judgement."""

ANALYSIS_VERSION = 3
"""Raise it when a change to the core could alter a session's verdicts. Stored sessions are then judged again."""
