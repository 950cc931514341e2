"""The `bitjack` command, as the tests run it."""

import sys
from typing import NamedTuple

# For a test of signals, pipes or terminals. Any other uses the `bitjack` fixture, which is quicker.
IN_A_NEW_PROCESS = [sys.executable, "-m", "bitjack"]


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return self.out.splitlines()

    def refused(self, *words):
        """Whether it failed with a single line that has all these words in it."""
        one_line = self.err.count("\n") == 1 and self.err.startswith("bitjack: ")
        return self.status != 0 and one_line and all(word in self.err for word in words)
