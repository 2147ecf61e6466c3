"""Gives unseeded objects a new seed after a fork, so that a child deals other cards."""

import os
import weakref
from typing import Protocol


class Unseeded(Protocol):
    def _reseed(self) -> None: ...


_WATCHED: "weakref.WeakValueDictionary[int, Unseeded]" = weakref.WeakValueDictionary()


def reseed_after_forks(unseeded: Unseeded) -> None:
    _WATCHED[id(unseeded)] = unseeded


def is_unseeded(candidate: Unseeded) -> bool:
    return id(candidate) in _WATCHED


def _reseed_all() -> None:
    for unseeded in list(_WATCHED.values()):
        unseeded._reseed()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_reseed_all)
