"""Each format's counts, by source file. A malformed report raises what `Evidence.walking` expects."""

import re
from collections import defaultdict

from gatescope.api import Evidence, checkpoint, xml_elements

from .counts import CoverageReport

_CONDITIONS = re.compile(r"\((\d+)/(\d+)\)")


def read_cobertura(file: Evidence) -> CoverageReport:
    """The rates in the file are rounded, so the lines are counted. A method's lines repeat its class's."""
    report = CoverageReport()
    for element, parent in xml_elements(file):
        if element.tag == "class":
            path = element.attrib["filename"]
            for line in element.iterfind("lines/line"):
                report.lines[path].add(float(line.attrib["hits"]) > 0, 1)
                if conditions := _CONDITIONS.search(line.get("condition-coverage", "")):
                    report.branches[path].add(int(conditions[1]), int(conditions[2]))
            element.clear()
        elif parent.tag == "coverage":
            report.stated_lines = int(parent.get("lines-valid", 0))
    return report


def read_coverage_json(file: Evidence) -> CoverageReport:
    document = file.document()
    report = CoverageReport(stated_lines=int(document["totals"]["num_statements"]))
    for path, entry in document["files"].items():
        counts = entry["summary"]
        report.lines[path].add(int(counts["covered_lines"]), int(counts["num_statements"]))
        report.branches[path].add(int(counts.get("covered_branches", 0)), int(counts.get("num_branches", 0)))
    return report


def read_lcov(file: Evidence) -> CoverageReport:
    """A source file has a record for each test that ran it, and a line is covered if any of them hit it."""
    hits: dict[tuple[str, str], dict[str, bool]] = defaultdict(dict)
    report, path, listed = CoverageReport(), None, 0
    with file.text() as text:
        for line in text:
            kind, _, fields = line.strip().partition(":")
            if kind == "SF":
                checkpoint()
                if path is not None:
                    raise ValueError
                path, listed = fields, 0
            elif kind in ("DA", "BRDA"):
                place, count = fields.split(",")[:2] if kind == "DA" else fields.rsplit(",", 1)
                if path is None:
                    raise ValueError
                places = hits[path, kind]
                places[place] = places.get(place, False) or (count != "-" and float(count) > 0)
                listed += kind == "DA"
            elif kind == "LF":
                report.stated_lines += max(0, int(fields) - listed)
            elif kind == "end_of_record":
                path = None
    if path is not None:
        raise ValueError
    for (source, kind), places in hits.items():
        (report.lines if kind == "DA" else report.branches)[source].add(sum(places.values()), len(places))
    report.stated_lines += sum(lines.of for lines in report.lines.values())
    return report
