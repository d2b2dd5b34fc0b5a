"""The viewer's words. A counted phrase gives the English singular and plural, with a bar between."""

from gatescope.catalog.viewer.circuit import CircuitWords, NodeNames, NodeUnits
from gatescope.catalog.viewer.common import Count, Units, Words
from gatescope.catalog.viewer.overview import OverviewWords, RuleWords
from gatescope.catalog.viewer.receipts import ReceiptWords
from gatescope.catalog.viewer.replay import IntentWords, Outcomes, ReplayWords
from gatescope.catalog.viewer.setup import SetupWords, States, StepNames, WorkWords
from gatescope.catalog.viewer.tokens import Losses, TokenWords

PHRASES = (
    *(Words, Count, Units, OverviewWords, RuleWords, ReplayWords, Outcomes, IntentWords, TokenWords, Losses),
    *(CircuitWords, NodeNames, NodeUnits, ReceiptWords, SetupWords, StepNames, States, WorkWords),
)
