"""`python -m tilerules`."""

import sys

from tilerules._cli import main

if __name__ == "__main__":
    sys.exit(main())
