"""A model is written for one checkout, and a session may have worked in another."""

from collections.abc import Sequence
from os.path import isdir
from pathlib import Path

from gatescope.base.checkout import Checkout
from gatescope.sessions.events.paths import relative, resolve, within


def session_root(cwd: str, roots: Sequence[str]) -> str:
    """Where a model's anchored paths start for this session: at one of its roots, in the session's checkout."""
    here = Checkout.around(Path(cwd))
    holding = [cwd[: len(root)] for root in roots if within(cwd.lower(), root.lower())]
    for root in roots if here or not holding else ():
        home = Checkout.around(Path(root))
        if home and (here is None or (home != here and home.holds(cwd))):
            holding.append(resolve(relative(root, resolve(str(home.root))), top_of(cwd, home)))
    fallback = resolve(str(here.root)) if here else cwd
    return max((root for root in holding if within(cwd, root)), key=len, default=fallback)


def top_of(cwd: str, like: Checkout) -> str:
    """The top of the checkout that holds a session's folder.

    If that is on another machine, it is the place from which the rest of the path is a folder in `like`.
    """
    if here := Checkout.around(Path(cwd)):
        return resolve(str(here.root))
    parts = cwd.split("/")
    fitting = [depth for depth in range(2, len(parts) + 1) if isdir(like.root.joinpath(*parts[depth:]))]  # noqa: PTH112
    # A repository often has a folder of its own name, so `shop` alone is the top and not that folder.
    names = {like.root.name.lower(), *(remote.rpartition("/")[2] for remote in like.remotes)}
    named = [depth for depth in fitting if parts[depth - 1].lower() in names]
    return "/".join(parts[: min(named or fitting, default=len(parts))])
