"""The workspace model: which rules apply where, and what a project's paths are."""
