"""Starts the `fastcards` command. It stands outside the package so as to run before numpy loads."""

import gc
import os
import sys


def main() -> int:
    # Nothing here multiplies matrices, and loading makes many objects but no garbage.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)
    try:
        from fastcards import cli
    except ImportError as error:
        if "FASTCARDS_" not in str(error):
            raise
        print(f"fastcards: {error}", file=sys.stderr)
        return 2
    status = cli.main()
    gc.freeze()  # spares the collections at exit
    return status
