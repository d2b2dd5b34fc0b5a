"""What a shell command read, changed and checked, and how each part of it ended. Nothing is ever run."""
