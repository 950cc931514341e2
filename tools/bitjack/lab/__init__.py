"""The strategy lab: works out the best way to play, and plays millions of rounds to test ideas.

A user's own player returns one of the moves named here, and a bettor may return SIT_OUT or LEAVE.
`api` is for notebooks. With the `lab` extra, numba makes simulating quick and matplotlib plots.
"""

from bitjack.source.loader import load

_moves = load("moves")

HIT: int = _moves.HIT
STAND: int = _moves.STAND
DOUBLE: int = _moves.DOUBLE
SPLIT: int = _moves.SPLIT
SURRENDER: int = _moves.SURRENDER
INSURE: int = _moves.INSURE
DECLINE: int = _moves.DECLINE

# Far from any number that a bettor's sums could give by accident, as they often give 0 or -10.
SIT_OUT = -1_000_000_001
LEAVE = -1_000_000_002

DEALER: int = _moves.DEALER
