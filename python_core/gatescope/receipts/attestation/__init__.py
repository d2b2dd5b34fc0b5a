"""Receipts that travel: an in-toto statement in a DSSE envelope, signed with an Ed25519 key."""
