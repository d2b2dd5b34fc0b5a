"""The SQLite store of sessions: what was read, what it counts up to, and how it was judged."""
