"""Long games on the shim, through bad air."""

import os
import random
from collections import Counter
from pathlib import Path

import pytest

from host_sim.devices import Air
from support.radio import RADIO, BoardPlayer, Party, audit, events, stacked

pytestmark = pytest.mark.slow

BOT = Path(__file__).with_name("bot.py").read_bytes()

# With their screens, boards are too slow for 1,000 rounds in every run. Set RADIO_ROUNDS for more.
WHOLE_GAME_ROUNDS = int(os.environ.get("RADIO_ROUNDS", "6"))


def bots(settings, count: int) -> Party:
    players = [BoardPlayer.on_shim(settings, seed, program=BOT) for seed in range(count)]
    return Party(players, bad_air(), step_ms=100)


def bad_air() -> Air:
    return Air(loss=0.3, repeat=0.1, reorder=0.1, seed=1)


def shared_deals(players) -> int:
    seats = Counter()
    for player in players:
        for line in player.lines:
            if line.startswith("deal "):
                deal = line
            elif line.startswith("result "):
                seats[deal] += 1
    return sum(count > 1 for count in seats.values())


def upset(party: Party, everyone: list, chance: random.Random) -> str:
    """Do one unkind thing to one player, and name it."""
    player = chance.choice(everyone)
    if player not in party.players:
        player.reset()
        party.add(player)
        return "join"
    if player.antenna.air is None:
        party.air.join(player.antenna)
        return "return"
    what = chance.choice(("reset", "reset", "switch off", "go out of range"))
    if what == "switch off" and len(party.players) > 2:
        party.remove(player)
    elif what == "go out of range":
        party.air.leave(player.antenna)
    else:
        player.reset()
        what = "reset"
    return what


def play_with_upsets(party: Party, settings, rounds: int):
    """Play until that many deals have paid two or more seats. Returns the audit and the upsets."""
    everyone, chance, upsets = list(party.players), random.Random(2), Counter()
    while shared_deals(everyone) < rounds:
        for _ in range(5 + rounds // 50):
            party.run(chance.randrange(100, 12_000))
            upsets[upset(party, everyone, chance)] += 1
    found = audit(everyone, settings)
    assert found.shared >= rounds
    assert found.voids <= 3 * upsets.total()  # at worst, an upset takes three seats' dealer
    return found, upsets


def test_loss_alone_voids_nothing_and_pays_every_bet_once():
    party = bots(RADIO, 4)
    party.run(200_000)
    found = audit(party.players)
    assert found.seats[4] > 50
    assert found.voids == 0
    for player in party.players:
        assert len(events(player, "bet")) - len(events(player, "result")) <= 1  # one is in hand


@pytest.mark.parametrize(
    "rules, rounds",
    [
        ("", 1000),
        ("bet=first,decks=1,cut=90", 50),
        ("peek=no,soft=hit,resplit_aces=yes,payout=6:5", 50),
        ("bet=first,peek=no,decks=1,cut=0,dealer=19,double=9-11,das=no,hands=2", 50),
    ],
)
def test_chips_add_up_through_joins_departures_and_resets(rules, rounds):
    settings = stacked(rules=rules)
    found, upsets = play_with_upsets(bots(settings, 5), settings, rounds)
    assert set(found.seats) == {1, 2, 3, 4}
    assert set(upsets) == {"join", "return", "reset", "switch off", "go out of range"}
    assert found.voids


@pytest.mark.parametrize("rules", ["", "bet=first,decks=1"])
def test_the_whole_game_with_its_screens_and_buttons(rules):
    settings, chance = stacked(rules=rules), random.Random(1)
    players = [BoardPlayer.on_shim(settings, n, oled=n % 2 == 0, chance=chance) for n in range(4)]
    play_with_upsets(Party(players, bad_air(), step_ms=25), settings, WHOLE_GAME_ROUNDS)
