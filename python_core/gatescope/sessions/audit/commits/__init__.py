"""The commit gate: is each commit of a range backed by the sessions that made it?"""
