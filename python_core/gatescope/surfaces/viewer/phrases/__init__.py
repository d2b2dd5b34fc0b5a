"""The viewer's words. A counted phrase gives the English singular and plural, with a bar between."""

from gatescope.base.phrases.reports import NodeNames
from gatescope.surfaces.viewer.phrases.circuit import CircuitWords, NodeUnits
from gatescope.surfaces.viewer.phrases.common import CommonWords, Count, Passages, Units
from gatescope.surfaces.viewer.phrases.overview import ClaimStates, ClaimWords, OverviewWords, RuleWords
from gatescope.surfaces.viewer.phrases.receipts import ReceiptWords
from gatescope.surfaces.viewer.phrases.replay import IntentWords, Outcomes, ReplayWords
from gatescope.surfaces.viewer.phrases.setup import PartKinds, SetupWords, States, StepNames, WorkWords
from gatescope.surfaces.viewer.phrases.tokens import Losses, TokenWords

PHRASES = (
    *(
        CommonWords,
        Count,
        Units,
        OverviewWords,
        RuleWords,
        ReplayWords,
        Outcomes,
        IntentWords,
        TokenWords,
        Losses,
    ),
    *(CircuitWords, NodeNames, NodeUnits, ReceiptWords, SetupWords, StepNames, States, WorkWords, Passages),
    *(ClaimWords, ClaimStates, PartKinds),
)
