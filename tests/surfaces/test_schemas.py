from gatescope.surfaces.schemas import schema_files


def test_the_committed_schemas_are_current(checkout):
    committed = {
        file.name: file.read_text(encoding="utf-8") for file in (checkout / "schemas").glob("*.json")
    }
    stale = [name for name, text in schema_files().items() if committed.get(name) != text]
    assert not stale, "run `python -m gatescope.surfaces.schemas schemas`"
