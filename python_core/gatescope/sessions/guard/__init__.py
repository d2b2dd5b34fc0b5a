"""The live guard: the rules that judge a log, applied to a session while it runs."""
