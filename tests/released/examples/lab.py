from bitjack.lab import HIT, STAND
from bitjack.lab.api import bankroll, chart, hand, simulate


def careful(seen):
    return HIT if seen.total < 15 else STAND


for run in simulate("decks=2", play=["basic", careful], rounds=100_000, seed=1):
    print(run["play"], run["edge_pct"], run["ci95_pct"])
print(bankroll(bet="martingale", target=600, sittings=1000, seed=1)["ruin_pct"])
print(chart("soft=hit")["chart"]["hard 11"])
print(hand("10 6", up=10)["gains"])
