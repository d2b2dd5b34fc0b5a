"""A DSH session, whose events the bridge sends as they happen."""
