from compatibility.interface import current, lacking, recorded


def test_nothing_that_was_released_is_gone():
    assert lacking(recorded(), current()) == []


def test_all_that_is_public_is_recorded():
    assert lacking(current(), recorded()) == [], "run `python tests/compatibility/interface.py`"


def test_the_arguments_of_released_functions_keep_their_order():
    now = current()
    for name, arguments in recorded().items():
        if name.startswith("gatescope.") and name.rpartition(".")[2].islower():
            assert now[name][: len(arguments)] == arguments, name
