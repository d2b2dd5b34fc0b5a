"""A person's decision to let a finding stand without blocking."""
