"""The user's own VeriScope gate script, which runs beside the built-in replay when VERISCOPE_ROOT is set."""
