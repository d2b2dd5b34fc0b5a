"""Agent sessions as typed events, in no agent's dialect."""
