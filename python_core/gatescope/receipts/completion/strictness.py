"""What a run was held to, and how another is held to less. What cannot be ruled out counts as looser."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import msgspec
from msgspec import Struct

from gatescope.base.evidence import Evidence
from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.receipts import Receipts
from gatescope.base.phrases.tasks import Loosened
from gatescope.plugin_host.decision import GATE_ROLE
from gatescope.receipts import store
from gatescope.receipts.expectation import Expectation
from gatescope.receipts.receipt import Receipt
from gatescope.scores.policy import loosenings
from gatescope.sessions.rules import floor
from gatescope.sessions.rules.rulebook import rulebook
from gatescope.sessions.workspace.source import ModelSource


class Bar(Struct, frozen=True, omit_defaults=True):
    """A gate and the evidence that was held to it. It keeps its own copy of the policy or the model."""

    kind: str
    subject: str
    content: str = ""
    """The SHA-256 of the score file."""
    thresholds: dict[str, float] = {}
    baseline: str | None = None
    script: dict[str, str] = {}
    replay_engine: str = ""
    policy_path: str = ""
    policy: bytes = b""
    model: ModelSource | None = None
    cleared: bool = False
    """Gatescope itself saw this content pass this gate."""

    @classmethod
    def of(cls, receipt: Receipt, expected: Expectation) -> "Bar":
        """The gate of a receipt. Thresholds and a baseline that the caller expects replace its own."""
        policy, baseline = receipt.files.get("policy"), receipt.digest_of("baseline")
        if expected.baseline_run_id:
            baseline = store.load(store.find(expected.baseline_run_id)).digest_of("input")
        return cls(
            kind=receipt.kind,
            subject=receipt.subject,
            content=receipt.digest_of("input") or "",
            thresholds=receipt.settings | expected.model_dump(include={"faith", "ctx"}, exclude_none=True),
            baseline=baseline,
            script={role: file.sha256 for role, file in receipt.files.items() if role.startswith(GATE_ROLE)},
            replay_engine=receipt.judges[0].name if receipt.kind == "replay" else "",
            policy_path=policy.path if policy else "",
            policy=_snapshot("policy", policy.sha256) if policy else b"",
            model=_model_of(receipt),
        )

    def has_subject_of(self, other: "Bar") -> bool:
        """Whether both judged the same path or session, whatever its content was."""
        return self.kind == other.kind and _same_file(self.subject, other.subject)

    def has_evidence_of(self, other: "Bar") -> bool:
        """The same file, or a copy of it."""
        return self.content == other.content or self.has_subject_of(other)

    def concerns(self, other: "Bar") -> bool:
        """Each evaluation may write a new file, so a policy that is edited in place counts for any evidence."""
        same_policy = bool(self.policy and other.policy) and _same_file(self.policy_path, other.policy_path)
        return same_policy or self.has_evidence_of(other)

    def lowered_by(self, new: "Bar") -> Iterator[Message]:
        """Each way in which the new gate is looser than this one."""
        if new.kind != self.kind:
            yield Loosened.KIND_CHANGED(before=self.kind, after=new.kind)
            return
        yield from self.policy_lowered_by(new)
        if self.model and new.model:
            yield from floor.loosenings(rulebook(self.model), rulebook(new.model))
        for name, before in self.thresholds.items():
            if (after := new.thresholds.get(name, before)) < before:
                yield Loosened.THRESHOLD_LOWERED(name=name, before=before, after=after)
        if self.baseline not in (None, new.baseline):
            yield Loosened.BASELINE_SWAPPED()
        if self.replay_engine not in ("", new.replay_engine):
            yield Loosened.ENGINE_SWAPPED(before=self.replay_engine, after=new.replay_engine)
        if self.script and self.script != new.script:
            yield Loosened.SCRIPT_SWAPPED()

    def policy_lowered_by(self, new: "Bar") -> list[Message]:
        """Like `lowered_by`, for the policy alone."""
        if not (self.policy and new.policy) or self.policy == new.policy:
            return []
        return loosenings(*(Evidence(Path(bar.policy_path), bar.policy) for bar in (self, new)))


def unmet(earlier: Iterable[Bar], new: Bar) -> list[Message]:
    """How the new gate falls short of earlier ones that its evidence has not passed as it now is."""
    earlier = [bar for bar in earlier if bar.kind == new.kind and not bar.model]
    passes = [bar for bar in earlier if bar.cleared and bar.content == new.content]
    found: list[Message] = []
    for old in earlier:
        if (loosened := _loosenings(old, new)) and all(
            _loosenings(old, bar) or not old.concerns(bar) for bar in passes
        ):
            found += loosened
    return list(dict.fromkeys(found))


def _loosenings(old: Bar, new: Bar) -> list[Message]:
    if old.has_evidence_of(new):
        return list(old.lowered_by(new))
    return old.policy_lowered_by(new) if old.concerns(new) else []


def _same_file(one: str, other: str) -> bool:
    return one == other or Path(one).resolve() == Path(other).resolve()


def _model_of(receipt: Receipt) -> ModelSource | None:
    if (bound := receipt.session) is None:
        return None
    text, pins = (_snapshot(role, receipt.snapshots.get(role)) for role in ("model", "floor"))
    model = ModelSource(bound.model_origin, bound.model_path, text.decode())  # type: ignore[arg-type]
    model = replace(model, floor=msgspec.json.decode(pins or b"[]", type=tuple[ModelSource, ...]))
    if model.digest != bound.model:
        raise Problem(Receipts.OUTPUT_CHANGED(role="model"))
    return model


def _snapshot(role: str, sha256: str | None) -> bytes:
    if sha256 is None:
        return b""
    path = store.snapshot_path(sha256)
    if not path.is_file() or (file := Evidence(path, path.read_bytes())).sha256 != sha256:
        raise Problem(Receipts.OUTPUT_CHANGED(role=role))
    return file.data
