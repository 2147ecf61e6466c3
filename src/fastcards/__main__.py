"""`python -m fastcards` is the `fastcards` command."""

import sys

from fastcards.cli import main

if __name__ == "__main__":
    sys.exit(main())
