"""Finds secrets in text, and masks them in whatever is about to leave the store."""

from gatescope.base.redaction.detection import MASK, Secret, find_secrets
from gatescope.base.redaction.masking import masked, rewritten

__all__ = ["MASK", "Secret", "find_secrets", "masked", "rewritten"]
