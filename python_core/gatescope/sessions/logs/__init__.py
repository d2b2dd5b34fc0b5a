"""Log files: finding them, reading on from where reading stopped, and what a reader plugin implements."""
