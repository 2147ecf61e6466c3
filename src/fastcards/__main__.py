"""`python -m fastcards` is the `fastcards` command."""

import sys

from _fastcards_command import main

if __name__ == "__main__":
    sys.exit(main())
