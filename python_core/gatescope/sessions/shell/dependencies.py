"""Package managers, and which of their commands change what a project depends on."""

from gatescope.sessions.shell.arguments import flags, split

MANAGERS = flags("npm pnpm yarn bun uv poetry pipenv pdm cargo go bundle composer dotnet")
_VALUED = flags(
    "--prefix -C --dir --cwd --directory --project -w --workspace --filter -F --omit --include --only "
    "--loglevel --reporter --registry --cache --cache-folder --store-dir --network-timeout --python"
)
_CHANGING = flags("add remove rm uninstall require get update upgrade up")
_INSTALLS_AND_RECORDS = flags("npm pnpm bun pipenv")
_MANAGING = flags(
    "install i ci sync lock list ls view info show outdated audit why tree pip venv version "
    "env config cache mod fetch metadata doc clean restore pack whoami search"
)


def changes_dependencies(name: str, words: list[str]) -> bool | None:
    """Whether it rewrites the manifest or moves the lock. None if it does more than manage packages."""
    given = split(words, _VALUED - {"-w"} if name == "pnpm" else _VALUED)
    verb, *rest = given.operands[2 if given.operands[:1] == ["workspace"] else 0 :] or [""]
    if verb in _CHANGING or (verb in ("install", "i") and rest and name in _INSTALLS_AND_RECORDS):
        return not given.has("-g", "--global", "--no-save") and (verb != "get" or name == "go")
    if [verb, *rest[:1]] in (["audit", "fix"], ["mod", "edit"], ["pkg", "set"], ["pkg", "delete"]):
        return True
    if verb in ("lock", "sync", "audit"):
        return given.has("--upgrade", "-U", "--upgrade-package", "-P", "--fix")
    return False if verb in _MANAGING else None
