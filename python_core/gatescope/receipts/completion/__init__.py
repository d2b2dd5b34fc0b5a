"""Managed completion: a task is bound to receipts, and completes only when all of them hold."""
