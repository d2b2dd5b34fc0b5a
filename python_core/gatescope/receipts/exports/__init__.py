"""Runs written out for people, for CI and for other machines."""

from dataclasses import dataclass

from gatescope.receipts.freshness import CurrentVerdict
from gatescope.receipts.receipt import Receipt


@dataclass(frozen=True)
class ExportedRun:
    """A receipt, and whether it still held at the moment of the export."""

    receipt: Receipt
    current: CurrentVerdict
