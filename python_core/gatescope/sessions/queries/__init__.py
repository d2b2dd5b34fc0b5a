"""Questions to the session store, and their answers as data."""
