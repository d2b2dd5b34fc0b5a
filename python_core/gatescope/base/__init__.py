"""Verdicts, messages, files and folders: what every other package builds on."""
