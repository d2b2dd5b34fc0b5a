"""Drafts rules from the clauses that can mean only one thing, in English or Chinese.

A rule that misreads its clause raises false alarms, so whatever is in doubt is left to a person or a model.
"""
