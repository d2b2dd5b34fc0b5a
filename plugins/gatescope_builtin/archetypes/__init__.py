"""One archetype for each kind of rule."""
