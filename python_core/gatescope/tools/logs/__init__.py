"""The tools about agents' logs. Each brings the store up to date first."""
