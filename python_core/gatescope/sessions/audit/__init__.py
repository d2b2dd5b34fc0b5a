"""The session gate: may the work, as it stands, be called done?"""
