"""Connects to the Dask scheduler of --scheduler."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from fastcards.cli._output import missing_extra, note

_TIMEOUT_SECONDS = 10


@contextmanager
def connected(address: str) -> Iterator[Any]:
    try:
        import distributed
    except ImportError:
        raise missing_extra("--scheduler", "dask") from None
    # We say what went wrong in one line; Dask would add pages.
    level = logging.root.manager.disable
    logging.disable()
    try:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                client = distributed.Client(address, timeout=_TIMEOUT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError, TypeError) as error:
            raise ValueError(f"no Dask scheduler answers at {address!r}: {error}") from None
        with client:
            if not client.nthreads():  # type: ignore[no-untyped-call]
                note(f"waiting for a worker to join {address}")
            yield client
    finally:
        logging.disable(level)
