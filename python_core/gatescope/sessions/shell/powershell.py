"""Plain PowerShell, reworded so that the bash grammar reads it. Anything richer comes out as unknown."""

import re

_CMDLETS = {
    name: program
    for program, names in {
        "cat": "get-content gc type",
        "ls": "get-childitem gci dir",
        "grep": "select-string sls findstr",
        "cd": "set-location sl chdir",
        "rm": "remove-item ri del erase",
        "cp": "copy-item copy",
        "mv": "move-item move rename-item ren",
        "tee": "out-file tee-object",
        "echo": "write-output write-host",
        "sort": "select-object where-object sort-object measure-object format-table format-list out-string",
        "true": "get-location test-path get-item get-command get-date start-sleep out-null resolve-path",
    }.items()
    for name in names.split()
}
_WRITERS = ("set-content", "add-content", "new-item")
_VALUED = ("-encoding", "-erroraction", "-filter", "-include", "-exclude", "-context", "-itemtype", "-value")
_CALL_OPERATOR = re.compile(r"(^|[;\n]|&&)\s*& ")


def as_bash(text: str) -> str:
    """Reword paths, line continuations and the call operator."""
    return _CALL_OPERATOR.sub(
        r"\1 ", text.replace("\\", "/").replace("`\n", " ").replace("$null", "/dev/null")
    )


def as_program(words: list[str]) -> list[str]:
    """A cmdlet as the program that does the same."""
    name, operands, options, rest = words[0].lower(), list[str](), list[str](), iter(words[1:])
    if name not in _CMDLETS and name not in _WRITERS:
        return words
    for word in rest:
        if word.lower() in _VALUED:
            options.append(next(rest, "").lower())
        elif word.lower() in ("-totalcount", "-head", "-first", "-tail", "-last"):
            name = "tail" if word.lower() in ("-tail", "-last") else "head"
            operands[:0] = "-n", next(rest, "")
        elif word.lower() == "-pattern":
            operands.insert(0, next(rest, ""))
        elif word.lower() in ("-recurse", "-force") and _CMDLETS.get(name) == "rm":
            operands.insert(0, word[:2].lower())
        elif not word.startswith("-"):
            operands.append(word)
    if name in _WRITERS:
        return ["mkdir" if "directory" in options else "touch", *operands[:1]]
    return [_CMDLETS.get(name, name), *operands]
