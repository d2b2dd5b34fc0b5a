"""From the instructions that a repo already has to rules: clauses, coverage, drafts and edits of a model."""
