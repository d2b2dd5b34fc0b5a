"""Runs the sessions that docs/rule-reference.md shows, as Claude Code logs."""

import json
import re
from itertools import groupby

import pytest

from gatescope.api import Archetype
from gatescope.plugin_host.registry import installed
from support import manual
from support.logs import Claude

PAGE = "rule-reference.md"


def examples():
    """Each column of each example, as its rule, its heading and its steps."""
    for headings, blocks in groupby(manual.blocks(PAGE, "json|text"), lambda block: block.headings):
        rule = {"id": headings[-1].split()[0]}  # a preset needs no entry in the model
        for block in blocks:
            if block.language == "json":
                rule = json.loads(block.text)
                continue
            lines = block.text.splitlines()
            middle = re.match(r"FAIL +", lines[0]).end()
            for column in (slice(middle), slice(middle, None)):
                verdict, *steps = (line[column].strip() for line in lines if line[column].strip())
                yield rule, verdict, steps


EXAMPLES = list(examples())


def as_logs(steps):
    """The session's log, and then its subagents'."""
    log, subagents = Claude(), []
    if not steps[0].startswith("user"):
        log.user()
    for step in steps:
        kind, text, returned = re.fullmatch(r"(\w+) +(.+?)(?: => (.+))?", step).groups("")
        numbers = [int(number) for number in re.findall(r"\d+", returned or text)]
        code = numbers[0] if returned.startswith("exit ") else 0
        content = "word" * numbers[0] if returned.endswith(" tokens") else returned or "total = 1"
        match kind:
            case "user":
                log.user(text)
            case "reply":
                log.say(text)
            case "read":
                log.read(text, content)
            case "search":
                log.call("Grep", pattern=text).result()
            case "edit":
                log.edit(text, content)
            case "run":
                log.run(text, code, "" if code else returned)
            case "tool":
                log.call(text).result()
            case "subagent":
                subagents.append(log.subagent(text).say())
                log.join(subagents[-1])
            case "request":
                log.say("I see.", read=numbers[0], write=numbers[1])
            case "pause":
                log.wait(60 * numbers[0])
            case "hook":
                log.attach("hook_success", hookName="PostToolUse:Edit", command=text, exitCode=code)
            case "inject":
                log.attach(text, content=content)
            case _:
                raise ValueError(f"Unknown step: {step}")
    return [log if kind in ("reply", "request") else log.say(), *subagents]


@pytest.mark.parametrize(
    ("rule", "expected", "steps"), EXAMPLES, ids=[f"{rule['id']} {verdict}" for rule, verdict, _ in EXAMPLES]
)
def test_an_example_gets_the_verdict_above_it(report, model_file, rule, expected, steps):
    found = report(*as_logs(steps), model=model_file(rules=[rule]))
    verdicts = {each["verdict"] for each in found["verdicts"] if each["rule"] == rule["id"]}
    gravest = next((verdict for verdict in ("FAIL", "REVIEW", "PASS") if verdict in verdicts), "NO FINDING")
    assert (gravest, found["model"]["problems"]) == (expected, [])


def test_every_rule_has_an_example_and_the_table_of_presets_is_true(checkout):
    page = (checkout / "docs" / PAGE).read_text(encoding="utf-8")
    shown = {rule.get("archetype", rule["id"]) for rule, _, _ in EXAMPLES}
    for archetype in installed().all(Archetype):
        assert ({preset.id for preset in archetype.presets} or {archetype.name}) <= shown
        for preset in archetype.presets:
            [row] = re.findall(rf"^\| \[{preset.id} (.+)\]\(.+\) \| `(.+)` \| `(.+)` \| (.+) \|$", page, re.M)
            assert row[:3] == (preset.title.en, archetype.name, preset.severity)
            assert (row[3] != "Off") == preset.enabled
