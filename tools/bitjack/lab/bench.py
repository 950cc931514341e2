"""`python -m bitjack.lab.bench` runs the lab's part of `make bench`."""

import sys

from bitjack.bench.lab import main

if __name__ == "__main__":
    sys.exit(0 if main() else 1)
