"""Code coverage. A row is a source file, weighted by its lines or branches, so a mean is the project's total."""

import re

from gatescope.api import Evidence, Match, ScoreReader, ScoreTable

from .counts import tabulate
from .reports import read_cobertura, read_coverage_json, read_lcov


class CoberturaReader(ScoreReader):
    """Written by coverage.py, gcovr, Istanbul, Coverlet and others."""

    name = "cobertura"

    def recognise(self, file: Evidence) -> Match:
        is_report = file.opening.startswith("<") and re.search(r"<coverage\s[^>]*line-rate", file.opening)
        return Match.OWN if is_report else Match.NO

    def read(self, file: Evidence) -> ScoreTable:
        return tabulate(file, read_cobertura)


class CoverageJsonReader(ScoreReader):
    """Written by `coverage json`."""

    name = "coverage-json"

    def recognise(self, file: Evidence) -> Match:
        return Match.OWN if {"meta", "files", "totals"} <= file.first_record.keys() else Match.NO

    def read(self, file: Evidence) -> ScoreTable:
        return tabulate(file, read_coverage_json)


class LcovReader(ScoreReader):
    """An LCOV tracefile, such as `lcov.info`."""

    name = "lcov"

    def recognise(self, file: Evidence) -> Match:
        return Match.OWN if re.match(r"(#.*\s+)*(TN:.*\s+)?SF:", file.opening) else Match.NO

    def read(self, file: Evidence) -> ScoreTable:
        return tabulate(file, read_lcov)


PROVIDES = [CoberturaReader(), CoverageJsonReader(), LcovReader()]
