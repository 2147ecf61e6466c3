"""Stable names for public classes."""

from collections.abc import Callable
from typing import TypeVar

_Class = TypeVar("_Class", bound=type)


def exported(module: str) -> Callable[[_Class], _Class]:
    """Makes pickles name a class by its public module, so that private files are free to move."""

    def rename(cls: _Class) -> _Class:
        cls.__module__ = module
        return cls

    return rename
