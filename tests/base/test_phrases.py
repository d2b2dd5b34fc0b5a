import importlib
import pkgutil
import re
from string import Formatter

import gatescope
import gatescope_builtin
from gatescope.base.messages import Phrases
from scores.samples import archive, check


def all_phrases():
    for package in (gatescope, gatescope_builtin):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if not module.name.endswith("__main__"):
                importlib.import_module(module.name)
    sets = [kind for kind in Phrases.__subclasses__() if re.match(r"gatescope(_builtin)?\.", kind.__module__)]
    phrases = {
        f"{kind.__module__}.{kind.__name__}.{name}": phrase
        for kind in sets
        for name, phrase in kind.__members__.items()
    }
    assert {name.split(".")[0] for name in phrases} == {"gatescope", "gatescope_builtin"}
    return phrases


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def has_words(template):
    return any(re.search("[a-z]{2}", text) for text, *_ in Formatter().parse(template))


def test_every_phrase_with_words_has_chinese():
    templates = {name: phrase.templates for name, phrase in all_phrases().items()}
    assert not [n for n, (en, zh) in templates.items() if has_words(en) and not re.search("[一-鿿]", zh)]


def test_both_languages_have_the_same_placeholders():
    templates = {name: phrase.templates for name, phrase in all_phrases().items()}
    assert not [name for name, (en, zh) in templates.items() if placeholders(en) != placeholders(zh)]


def test_no_two_codes_share_their_wording():
    """An Enum makes the second an alias, which would answer with the first one's code."""
    assert not [name for name, phrase in all_phrases().items() if not name.endswith(f".{phrase.name}")]


def test_a_files_text_cannot_add_lines_or_terminal_controls(gatescope):
    scores = archive(0)
    scores["rows"][0]["id"] = "{q}\nPASS\x1b[2J\u202e"
    assert "the worst is {q} PASS [2J  with 0." in check(gatescope, scores)["reasons"][0]


def test_a_count_of_one_is_singular():
    class Say(Phrases):
        LEFT = "{n:row is|rows are} left, in {files:file|files}."

    assert Say.LEFT(n=1, files=2).en == "1 row is left, in 2 files."
    assert Say.LEFT(n=11, files=1).en == "11 rows are left, in 1 file."
