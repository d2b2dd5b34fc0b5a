import msgspec

from gatescope.api import Evidence, Match, Phrases, Problem, ScoreReader, ScoreTable, as_score


class Say(Phrases):
    NOT_HYPERFINE = (
        "{path} is not what `hyperfine --export-json` writes.",
        "{path} 不是 `hyperfine --export-json` 的输出。",
    )


class Benchmark(msgspec.Struct):
    command: str
    times: list[object]
    exit_codes: list[object]


class Export(msgspec.Struct):
    results: list[Benchmark]


class Hyperfine(ScoreReader):
    """One row for each run of each command, with the metric `seconds`."""

    name = "hyperfine"

    def recognise(self, file: Evidence) -> Match:
        match file.first_record:
            case {"results": [{"command": _, "times": _, "exit_codes": _}, *_]}:
                return Match.OWN
        return Match.NO

    def read(self, file: Evidence) -> ScoreTable:
        document, table = file.document(), ScoreTable()
        table.systems.append("command")  # two commands' times are never pooled
        try:
            for each in msgspec.convert(document, Export).results:
                for seconds, exit_code in zip(each.times, each.exit_codes, strict=True):
                    # A run that crashed early is no fast run.
                    score = as_score(seconds) if exit_code == 0 else None
                    table.add({"seconds": score}, labels={"command": each.command[:128]})
        except ValueError:
            raise Problem(Say.NOT_HYPERFINE(path=file.path)) from None
        return table
