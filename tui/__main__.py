"""`python -m istanbul.tui` is the `istanbul` command."""

import sys

from .cli import main

if __name__ == "__main__":
    sys.exit(main())
