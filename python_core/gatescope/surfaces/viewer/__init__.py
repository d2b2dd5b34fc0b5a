"""The viewer: server-rendered pages over the store, each with a JSON twin."""
