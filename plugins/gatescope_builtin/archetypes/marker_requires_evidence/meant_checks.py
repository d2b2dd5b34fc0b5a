"""Which runs a statement is about, and whether they are still of the present code."""

import re

from gatescope.api import Check, Statement

from .attempts import Attempt
from .check_scope import concern
from .claim import Claim
from .edits import Edit
from .file_kinds import ecosystem

_BUILD = Check(tool="", kind="build", text="")
_UNIT = re.compile(r"\bunit\b")


def is_meant(check: Check, statement: Statement) -> bool:
    """Whether the statement is about this check, among others."""
    if statement.subject == "ci":
        return check.via == "ci"
    if named := statement.command:
        return _is_named(check, named)
    if statement.subject == "build":  # people say "it compiles" of a type check too
        return check.kind == "typecheck" or (check.resembles(_BUILD) and not check.via)
    if statement.subject == "typecheck":
        return check.resembles(Check(tool="", kind="typecheck", text="")) and check.via != "ci"
    return statement.subject in ("checks", check.kind)


def _is_named(check: Check, named: Check) -> bool:
    """People shorten a command, or name the runner behind a task. Other operands make it another command."""
    ran, said = check.text.split(), [word for word in named.text.split() if not word.startswith("-")]
    if check.tool != named.tool and not {*said} <= {*ran}:
        is_alike = check.kind == named.kind and check.ecosystem in ("", named.ecosystem or check.ecosystem)
        is_built = named.kind == "build" and bool(named.ecosystem) and check.resembles(named)
        return is_alike or is_built
    if check.tool == named.tool and not {*named.extras} <= {*check.extras}:
        return False
    operands = [word.strip("./") or word for word in said[len(named.tool.split()) :] if word != "run"]
    is_whole = not check.filters and len([word for word in ran if "/" in word and word != "./..."]) == 0
    return is_whole or all(any(word in each for each in ran) for word in operands)


def is_the_very_one(check: Check, statement: Statement) -> bool:
    """The statement names this command word for word."""
    return bool(statement.command and statement.command.text == check.text)


def may_be_meant(check: Check, statement: Statement) -> bool:
    """A check of another name may have done it on the way."""
    if statement.command and check.tool == statement.command.tool:
        return True
    compiles = (
        statement.subject in ("build", "typecheck") and check.kind == "test" and check.ecosystem != "python"
    )
    return bool(
        check.via
        or (check.may_include and statement.subject in check.may_include)
        or compiles
        or "any check" in check.extras
    )


def may_be_the_suite(check: Check, statement: Statement) -> bool:
    """False if the run was plainly less than the reply makes of it."""
    if statement.suite == "whole":
        picks_tests = any(
            each.startswith("-") or "::" in each for each in check.filters if not check.packages
        )
        return not (picks_tests or any(map(ecosystem, check.scope)))
    return not statement.suite or statement.suite in check.text or not _UNIT.search(check.text)


def outdated_by(attempt: Attempt, statement: Statement, claim: Claim) -> Edit | None:
    """The last change since, of those that could alter its result."""
    for edit in reversed(claim.ledger.edits.since(attempt.check.seq - 1)):
        matters = edit.weight == "sure" and not (edit.is_test and statement.subject == "build")
        if edit.answers_a_linter and attempt.check.kind != "lint" and _linter_passed_after(edit, claim):
            continue
        if matters and edit.place > attempt.place and _could_alter(edit, attempt, claim):
            return edit
    return None


def _linter_passed_after(edit: Edit, claim: Claim) -> bool:
    return any(each.passed and each.check.kind == "lint" for each in claim.ledger.attempts.after(edit.place))


def _could_alter(edit: Edit, attempt: Attempt, claim: Claim) -> bool:
    return (
        bool(attempt.check.via or attempt.check.cached)
        or concern(attempt, edit, claim.workspace.root) == "yes"
    )
