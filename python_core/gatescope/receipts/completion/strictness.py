"""What a run was held to, and how another is held to less. What cannot be ruled out counts as looser."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from gatescope.base.evidence import Evidence
from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.receipts import Receipts
from gatescope.base.phrases.tasks import Eased
from gatescope.plugin_host.decision import GATE_ROLE
from gatescope.receipts import store
from gatescope.receipts.expectation import Expectation
from gatescope.receipts.receipt import Receipt
from gatescope.scores.policy import loosenings
from gatescope.sessions.rules.rulebook import MODEL_RULE, Rule, Rulebook, rulebook
from gatescope.sessions.workspace.source import ModelSource


@dataclass(frozen=True)
class Bar:
    """It is kept in memory, so that no later edit on disk can lower it."""

    kind: str
    thresholds: dict[str, float]
    baseline: str | None
    script: dict[str, str]
    policy: Evidence | None
    model: ModelSource | None

    @classmethod
    def of(cls, receipt: Receipt, expected: Expectation) -> "Bar":
        policy, baseline = receipt.files.get("policy"), receipt.files.get("baseline")
        if expected.baseline_run_id:
            baseline = store.load(store.find(expected.baseline_run_id)).files.get("input")
        return cls(
            kind=receipt.kind,
            thresholds=receipt.settings | expected.model_dump(include={"faith", "ctx"}, exclude_none=True),
            baseline=baseline.sha256 if baseline else None,
            script={role: file.sha256 for role, file in receipt.files.items() if role.startswith(GATE_ROLE)},
            policy=_kept("policy", policy.path, policy.sha256) if policy else None,
            model=_model_of(receipt),
        )

    def lowered_by(self, new: "Bar") -> Iterator[Message]:
        if new.kind != self.kind:
            yield Eased.KIND_CHANGED(before=self.kind, after=new.kind)
            return
        if self.policy and new.policy:
            yield from loosenings(self.policy, new.policy)
        if self.model and new.model:
            yield from model_loosenings(self.model, new.model)
        for name, before in self.thresholds.items():
            if (after := new.thresholds.get(name, before)) < before:
                yield Eased.THRESHOLD_LOWERED(name=name, before=before, after=after)
        if self.baseline not in (None, new.baseline):
            yield Eased.BASELINE_SWAPPED()
        if self.script and self.script != new.script:
            yield Eased.SCRIPT_SWAPPED()


def model_loosenings(before: ModelSource, after: ModelSource) -> Iterator[Message]:
    old, new = rulebook(before), rulebook(after)
    successors = {rule.id: rule for rule in new.rules if rule.enabled}
    for rule in old.rules:
        if rule.enabled and rule.severity == "fail" and rule.id != MODEL_RULE:
            yield from _of_rule(rule, successors.get(rule.id))
    for command, _ in sorted(_own_checks(new) - _own_checks(old)):
        yield Eased.CHECK_ADDED(command=command)
    if new.model.roles != old.model.roles:
        yield Eased.SECTION_ALTERED(key="roles")
    if new.model.workspace.roots != old.model.workspace.roots:
        yield Eased.SECTION_ALTERED(key="workspace.roots")


def _of_rule(old: Rule, new: Rule | None) -> Iterator[Message]:
    if new is None:
        yield Eased.RULE_DROPPED(rule=old.id)
    elif new.severity != "fail":
        yield Eased.RULE_DEMOTED(rule=old.id, severity=new.severity)
    elif new.archetype_name != old.archetype_name:
        yield Eased.RULE_ALTERED(rule=old.id, key="archetype")
    elif old.params and new.params:
        # Which way a parameter is stricter is the archetype's own knowledge.
        altered = [key for key, value in old.params if getattr(new.params, key) != value]
        yield from (Eased.RULE_ALTERED(rule=old.id, key=key) for key in altered)


def _own_checks(book: Rulebook) -> set[tuple[str, str]]:
    return {(command, own.kind) for own in book.model.checks for command in own.commands}


def _model_of(receipt: Receipt) -> ModelSource | None:
    if (bound := receipt.session) is None:
        return None
    sha256 = receipt.snapshots.get("model")
    text = store.snapshot_path(sha256).read_bytes().decode(errors="replace") if sha256 else ""
    model = ModelSource(bound.model_origin, bound.model_path, text)  # type: ignore[arg-type]
    if model.digest != bound.model:
        raise Problem(Receipts.OUTPUT_CHANGED(role="model"))
    return model


def _kept(role: str, path: str, sha256: str) -> Evidence:
    """The snapshot under its file's own name, which tells its format."""
    snapshot = store.snapshot_path(sha256)
    file = Evidence(Path(path), snapshot.read_bytes()) if snapshot.is_file() else None
    if file is None or file.sha256 != sha256:
        raise Problem(Receipts.OUTPUT_CHANGED(role=role))
    return file
