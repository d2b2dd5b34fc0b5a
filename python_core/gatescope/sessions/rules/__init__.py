"""Rules: what an archetype is, and the fold that runs a workspace's rules over a session."""
