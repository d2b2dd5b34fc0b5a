"""Score files: rows, the policy they are held to, and the way from both to a judgement."""
