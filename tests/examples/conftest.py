"""Makes this folder like a user's own: the game is on the path, and bitjack's plugin is loaded."""

import sys

import bitjack.pytest_plugin  # noqa: F401
from bitjack.build.gather import EXAMPLES

sys.path.append(str(EXAMPLES))
