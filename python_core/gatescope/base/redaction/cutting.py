"""Shortens a text without hiding, from the masking that comes later, what gives a secret away."""

from gatescope.base.redaction.detection import MASK, find_secrets

_REACH = 200
"""How far from a cut a secret, and what marks it as one, are looked for."""


def beginning(text: str, length: int) -> str:
    """The text's first characters. A secret that only the rest would have given away is masked now."""
    if len(text) <= length:
        return text
    start = max(length - _REACH, 0)
    return text[:start] + _masked_like(text[start:length], text[start : length + _REACH])


def on_one_line(text: str) -> str:
    """With spaces for line breaks. A secret that only the lines would have given away is masked now."""
    return _masked_like(text.replace("\n", " "), text) if "\n" in text else text


def _masked_like(shown: str, whole: str) -> str:
    """The two have the same places. If every secret can still be found, they stay for a person to reveal."""
    if not (secrets := [each for each in find_secrets(whole) if each.start < len(shown)]):
        return shown
    found = {(each.start, each.end) for each in find_secrets(shown)}
    if all(each.end < len(shown) and (each.start, each.end) in found for each in secrets):
        return shown
    for secret in reversed(secrets):
        shown = shown[: secret.start] + MASK + shown[secret.end :]
    return shown
