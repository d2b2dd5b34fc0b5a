from gatescope.api import (
    Archetype,
    Change,
    Findings,
    Globs,
    Model,
    Outcome,
    Phrases,
    Preset,
    failed,
    passed,
    unproven,
)


class Say(Phrases):
    TITLE = "No silenced checks", "不屏蔽检查"
    SILENCED = (
        "{path} gained `{marker}`. Mend what the check found.",
        "{path} 新增了 `{marker}`。请修复检查发现的问题。",
    )
    MAYBE_SILENCED = "{path} may have gained `{marker}`.", "{path} 可能新增了 `{marker}`。"
    NOT_SILENCED = "The edit silences no check.", "这次修改没有屏蔽任何检查。"


class NoSilencedCheck(Archetype):
    """No edit adds a comment that switches off a linter or a type checker."""

    name = "no-silenced-check"
    presets = [Preset("no-silencing", Say.TITLE())]

    class Params(Model):
        markers: list[str] = ["# noqa", "# type: ignore", "@ts-ignore", "eslint-disable", "//nolint"]
        exempt: Globs = Globs()

    params: Params

    def on_change(self, change: Change) -> Findings:
        path = self.workspace.relative(change.path)
        if not change.added or not self.workspace.changes_code(change) or self.params.exempt.match(path):
            return
        gained = [m for m in self.params.markers if change.added.count(m) > change.removed.count(m)]
        if not gained:
            yield passed(Say.NOT_SILENCED(), change)
        elif change.outcome is Outcome.PASSED and change.operation == "edit":
            yield failed(Say.SILENCED(path=path, marker=gained[0]), change)
        else:  # a file that is written whole may have had it before
            yield unproven(Say.MAYBE_SILENCED(path=path, marker=gained[0]), change)
