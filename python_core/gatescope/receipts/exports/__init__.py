"""Runs written out for people, for CI and for other machines."""

from dataclasses import dataclass

from gatescope.receipts.freshness import Standing
from gatescope.receipts.receipt import Receipt


@dataclass(frozen=True)
class Run:
    receipt: Receipt
    standing: Standing
