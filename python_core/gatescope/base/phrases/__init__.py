"""Every sentence the core says, by topic. Surfaces and cards word nothing of a verdict themselves."""
