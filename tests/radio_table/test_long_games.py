"""Thousands of rounds on the protocol alone, through bad air."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from bitjack.rules import Rules
from host_sim.devices import Air
from support.radio import RADIO, BarePlayer, Party, Protocol, audit, deals, events, upset


def noisy_party(settings, seed: int, players: int) -> Party:
    protocol, chance = Protocol(settings, seed), random.Random(seed)
    air = Air(loss=0.3, repeat=0.1, reorder=0.1, seed=seed)
    return Party([BarePlayer(protocol, chance) for _ in range(players)], air)


def test_loss_alone_voids_nothing_and_pays_every_bet_once():
    party = noisy_party(RADIO, seed=1, players=4)
    while len(deals(party.players)) < 1010:
        party.run(20_000)
    found = audit(party.players)
    assert found.seats[4] >= 1000
    assert found.voids == 0
    for player in party.players:
        assert len(events(player, "bet")) - len(events(player, "result")) <= 1  # one is in hand


@pytest.mark.parametrize(
    "rules, rounds",
    [
        ("", 1000),
        ("bet=first,decks=1,cut=90", 250),
        ("peek=no,soft=hit,resplit_aces=yes,payout=6:5", 250),
        ("bet=first,peek=no,decks=1,cut=0,dealer=19,double=9-11,das=no,hands=2", 250),
    ],
)
def test_chips_add_up_through_joins_departures_and_resets(rules, rounds):
    settings = replace(RADIO, rules=Rules.parse(rules))
    party = noisy_party(settings, seed=rounds + len(rules), players=6)
    everyone, chance, upsets = list(party.players), random.Random(2), Counter()
    while sum(n > 1 for n in seats_dealt(everyone).values()) < rounds * 1.1:
        for _ in range(10):
            party.run(chance.randrange(100, 8000))
            upsets[upset(party, everyone, chance)] += 1
    found = audit(everyone, settings)
    assert found.shared >= rounds
    assert set(found.seats) == {1, 2, 3, 4}
    assert set(upsets) == {"join", "return", "reset", "switch off", "stray"}
    assert (
        0 < found.voids <= 3 * upsets.total()
    )  # at worst, an upset takes away three seats' dealer


def seats_dealt(players) -> Counter:
    return Counter(line for player in players for line in player.lines if line.startswith("deal "))
