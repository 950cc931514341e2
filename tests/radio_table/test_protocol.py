"""The protocol, one situation at a time, with no hardware."""

import random

import pytest

from bitjack.source.loader import load
from host_sim.devices import Air
from support.radio import BarePlayer, Party, Protocol, audit, events, stacked

moves = load("moves")
packets = Protocol().packets


def seated(players: int, stack: str = "", rules: str = "") -> Party:
    """A table at which the players wait to be told what to do. The first of them deals."""
    party = Party([])
    protocol = Protocol(stacked(stack, rules))
    for _ in range(players):
        party.add(BarePlayer(protocol))
        party.run(1200)
    return party


def bet(party: Party, *players, stake: int = 10) -> None:
    for player in players or party.players:
        player.seat.place(stake)
    party.run(200)


def play(party: Party, player, *choices: int) -> None:
    for move in choices:
        assert player.seat.may_move()
        player.seat.play(move)
        party.run(200)


def cards(player, to: int) -> list[str]:
    return [card["card"] for card in events(player, "card") if card["to"] == str(to)]


def nets(player) -> list[int]:
    return [int(result["net"]) for result in events(player, "result")]


def table_sizes(party: Party) -> list[int]:
    nodes = [player.node for player in party.players]
    return sorted(len(node.dealer.seats) for node in nodes if node.dealing)


# Finding a table


@pytest.mark.parametrize("players, sizes", [(1, [1]), (2, [2]), (4, [4]), (5, [1, 4]), (8, [4, 4])])
@pytest.mark.parametrize("seed", range(5))
def test_boards_switched_on_together_fill_tables(players, sizes, seed):
    protocol = Protocol(seed=seed)
    party = Party([BarePlayer(protocol) for _ in range(players)], Air(0.3, 0.1, 0.1, seed))
    party.run(10_000)
    assert table_sizes(party) == sizes


@pytest.mark.parametrize("rules", ["", "bet=first"])
def test_two_tables_in_play_merge_when_they_meet(rules):
    settings = stacked(rules=rules)
    protocol, chance = Protocol(settings), random.Random(1)
    here, there = (Party([BarePlayer(protocol, chance) for _ in range(2)]) for _ in range(2))
    here.run(5000)
    there.run(5300)
    assert table_sizes(here) == table_sizes(there) == [2]
    for player in there.players:
        here.add(player)
    here.run(10_000)
    assert table_sizes(here) == [4]
    assert audit(here.players, settings).voids == 0


def test_a_latecomer_joins_at_the_next_round():
    party = seated(1, "TH 9S TC TD")
    [first] = party.players
    bet(party)
    late = party.add(BarePlayer(first.protocol))
    party.run(1200)
    bet(party, late)
    assert (late.seat.reply[packets.SEAT], cards(late, 1)) == (2, [])
    play(party, first, moves.STAND)
    bet(party, first)
    assert events(late, "deal") == events(first, "deal")[1:] != []


def test_a_fifth_player_is_told_and_gets_the_next_free_seat():
    party = seated(5)
    fifth = party.players[4]
    assert [player.node.why_alone for player in party.players] == ["", "", "", "", "full"]
    party.remove(party.players[1])
    party.run(6000)
    assert (table_sizes(party), fifth.seat.reply[packets.SEAT]) == ([4], 2)


def test_table_numbers_keep_tables_apart():
    party = seated(4)
    for player in party.players[2:]:
        player.node.choose_table(2)
    party.run(8000)
    assert table_sizes(party) == [2, 2]


def test_boards_with_other_rules_play_apart_and_say_why():
    party = seated(1)
    party.add(BarePlayer(Protocol(stacked(rules="decks=2"), seed=2)))
    party.run(3000)
    assert table_sizes(party) == [1, 1]
    assert [player.node.why_alone for player in party.players] == ["rules", "rules"]


# A round


def test_seats_play_at_once_and_the_dealer_draws_for_whoever_is_left():
    party = seated(2, "TH 9C 6S 6H 9D TS KD 5C")
    one, two = party.players
    bet(party)
    play(party, two, moves.STAND)
    roster = packets.players(one.seat.reply[packets.ROSTER])
    assert [list(player.scores) for player in roster] == [[16], [18]]
    play(party, one, moves.HIT)
    assert cards(one, 0) == cards(two, 0) == ["6S", "TS", "5C"]
    assert nets(one) == nets(two) == [-10]
    assert audit(party.players).seats == {2: 1}


def air_before_the_last_answer(hole: str) -> list[bytes]:
    """Seat 1 answers on insurance and seat 3 cannot afford it, while seat 2 thinks."""
    party = seated(2, f"TH 9C 8D AS 6H 9D 3C {hole}")
    party.add(BarePlayer(party.players[0].protocol))
    party.players[2].saved = 10
    party.players[2].reset()
    party.run(1200)
    heard = []
    party.watchers.append(lambda: heard.extend(p for who in party.players for p in who.sent))
    bet(party)
    play(party, party.players[0], moves.INSURE)
    party.run(2000)
    assert [player.seat.may_move() for player in party.players] == [False, True, False]
    secret = list(heard)
    play(party, party.players[1], moves.DECLINE)
    assert [nets(player) for player in party.players] == (
        [[0], [-10], [-10]] if hole == "KS" else [[], [], []]
    )
    return secret


def test_nothing_on_the_air_depends_on_the_hole_card_until_insurance_is_settled():
    assert air_before_the_last_answer("KS") == air_before_the_last_answer("5S")


def test_nothing_on_the_air_depends_on_the_hole_card_until_it_is_turned():
    def air(hole: str) -> list[bytes]:
        party, heard = seated(2, f"TH 9C TS 6H 9D {hole} 2C"), []
        party.watchers.append(lambda: heard.extend(party.players[0].sent))
        bet(party)
        play(party, party.players[0], moves.HIT, moves.STAND)
        return heard

    assert air("KS") == air("5D") != []


def test_without_a_peek_nobody_waits_for_insurance():
    party = seated(2, "TH 9C AS 6H 9D", "peek=no")
    bet(party)
    play(party, party.players[0], moves.DECLINE, moves.STAND)


def test_a_blackjack_under_a_ten_ends_the_round_at_once():
    party = seated(2, "AH 9C TS KH 9D AS")
    bet(party)
    assert [nets(player) for player in party.players] == [[0], [-10]]


def test_a_dry_shoe_is_a_misdeal():
    party = seated(2, "2H 2S 6S 3H 3S", "decks=1")
    bet(party)
    shoe = party.players[0].node.dealer.shoe
    shoe.cursor = shoe.fixed = shoe.size  # as if splits and hits had taken the whole pack
    play(party, party.players[1], moves.HIT)
    for player in party.players:
        assert events(player, "void") == [{"round": "1", "reason": "misdeal"}]
        player.chance = random.Random(1)
    party.run(3000)
    assert audit(party.players, party.players[0].protocol.options).seats[2] > 0


@pytest.mark.parametrize("cut", [0, 90])
def test_a_first_card_waits_for_a_player_who_sits_out(cut):
    party = seated(2, rules=f"bet=first,decks=1,cut={cut}")
    keen, absent = party.players
    keen.chance = random.Random(1)
    party.run(60_000)
    assert len(nets(keen)) > 100
    [kept] = cards(absent, 1)
    assert kept not in [card["card"] for card in events(keen, "card")]
    shoe = keen.node.dealer.shoe
    assert sorted(shoe.cards) == list(range(52))


# Walking away


def test_a_player_who_walks_away_is_stood_and_then_not_waited_for():
    party = seated(2, "TH 8C 9S TC 8D TS 2H 3H 2D 2S 3D 3S")
    stays, leaves = party.players
    bet(party)
    play(party, stays, moves.STAND)
    play(party, leaves, moves.SPLIT)
    party.run(29_000)
    assert (nets(stays), leaves.seat.reply[packets.SECONDS]) == ([], 1)
    party.run(1200)
    assert [act["move"] for act in events(leaves, "act")] == ["split", "stand", "stand"]
    assert (nets(stays), nets(leaves)) == ([10], [-20])
    bet(party, stays)
    assert len(events(stays, "deal")) == 2


def test_the_table_deals_without_a_player_who_does_not_bet():
    party = seated(2, "TH 9S TC TD")
    bet(party, party.players[0])
    party.run(19_500)
    assert not events(party.players[0], "deal")
    party.run(600)
    assert [len(events(player, "deal")) for player in party.players] == [1, 0]


def test_a_player_alone_is_never_hurried():
    party = seated(1, "TH 9S TC TD")
    bet(party)
    party.run(100_000)
    assert party.players[0].seat.may_move()


def test_when_the_dealer_vanishes_a_heard_result_stands_and_the_others_are_void():
    party = seated(3, "TH TD TC 7S KH KD KC TS")
    dealer, hears, deaf = party.players
    bet(party)
    play(party, hears, moves.STAND)
    play(party, deaf, moves.STAND)
    party.air.leave(deaf.antenna)
    play(party, dealer, moves.STAND)
    party.remove(dealer)
    party.air.join(deaf.antenna)
    party.run(8000)
    assert (nets(hears), hears.saved, events(hears, "void")) == ([10], 510, [])
    assert (nets(deaf), deaf.seat.bank) == ([], 500)
    assert events(deaf, "void") == [{"round": "1", "reason": "lost"}]
    assert table_sizes(party) == [2]


def test_a_result_waits_for_a_seat_that_missed_it():
    party = seated(2, "TH TD 7S KH KD TS")
    dealer, guest = party.players
    bet(party)
    play(party, guest, moves.STAND)
    party.air.leave(guest.antenna)
    play(party, dealer, moves.STAND)
    party.run(4000)
    party.air.join(guest.antenna)
    party.run(500)
    assert nets(guest) == [10]


@pytest.mark.parametrize("reset", [False, True])
def test_a_recording_of_a_win_pays_nothing(reset):
    party, tape = seated(2, "TH TD 7S KH KD TS"), []
    dealer, guest = party.players
    party.watchers.append(lambda: tape.extend(dealer.sent))
    bet(party)
    play(party, guest, moves.STAND)
    play(party, dealer, moves.STAND)
    party.watchers.clear()
    if reset:
        guest.reset()
        party.run(1200)
    bet(party, guest)
    for packet in tape:
        guest.node.hear(packet, guest.now)
        party.run(50)
    assert (nets(guest), guest.saved) == ([10], 510)


# Strangers


def spoiled(packet: bytes, chance: random.Random) -> bytes:
    place = chance.randrange(len(packet))
    other = bytes([(packet[place] + chance.randrange(1, 256)) % 256])
    return chance.choice(
        [
            packet[:place],
            packet + other,
            packet[:place] + other + packet[place + 1 :],
            chance.randbytes(place),
            b"\x01\x00\x01hello",
        ]
    )


def resealed(packet: bytes) -> bytes:
    return packet[:-2] + sum(packet[:-2]).to_bytes(2, "little")


def game_with(meddle) -> Party:
    """A game in which each board also hears a version of every packet, before the real one."""
    protocol, chance = Protocol(), random.Random(1)
    party = Party([BarePlayer(protocol, chance) for _ in range(3)])

    def interfere():
        for packet in [packet for player in party.players for packet in player.sent]:
            for player in party.players:
                player.node.hear(meddle(packet), player.now)

    party.watchers.append(interfere)
    party.run(30_000)
    return party


def test_damaged_and_foreign_packets_and_other_versions_change_nothing():
    chance = random.Random(2)
    quiet = [player.lines for player in game_with(lambda packet: b"").players]
    assert len(quiet[0]) > 300
    for meddle in (
        lambda packet: spoiled(packet, chance),
        lambda packet: resealed(packet[:2] + b"\x09" + packet[3:17] + packet[:16:-1]),
        lambda packet: resealed(packet[:3] + b"\x02" + packet[4:17] + packet[:16:-1]),
    ):
        assert [player.lines for player in game_with(meddle).players] == quiet


def test_another_version_is_not_even_a_table():
    party = seated(1)
    newer = Protocol(seed=2)
    newer.packets.PREFIX = b"BJ\x09"
    party.add(BarePlayer(newer))
    party.run(3000)
    assert table_sizes(party) == [1, 1]


def test_well_sealed_nonsense_cannot_crash_a_board_or_make_it_break_the_rules():
    chance = random.Random(3)
    party = game_with(lambda packet: resealed(spoiled(packet, chance)))
    assert all(audit([player]).results for player in party.players)


@pytest.mark.parametrize(
    "history",
    [
        [19],  # paid before a deal
        [17, 9, 5],  # a card short
        [17, 9, 5, 52],  # a joker
        [17, 9, 5, 8, 3, 1],  # a split of 10 and 9
        [17, 9, 5, 8, 1, 18, 9, 19],  # the dealer stands on 16
        [17, 9, 9, 8, 1, 18, 9, 18, 9, 19],  # the dealer draws to 20
        [17, 9, 9, 8, 18, 9],  # the hole card is turned too soon
        [17, 9, 9, 8, 1, 18, 7, 19, 19],  # paid twice
        [16, 9],  # a first card, at a table that has none
    ],
)
def test_a_history_against_the_rules_is_not_believed(history):
    seat = BarePlayer(Protocol()).seat
    seat.history.bet = 10
    assert not seat.is_legal(bytes(history))
    assert seat.is_legal(bytes([17, 9, 9, 8, 1, 18, 7, 19]))


def test_counters_go_round():
    party = seated(2)
    for player in party.players:
        player.chance = random.Random(1)
    dealer = party.players[0].node.dealer
    dealer.sequence = dealer.deals = 65530 - 300
    party.players[1].seat.sequence = 65530 - 300
    party.run(100_000)
    assert dealer.sequence < 10_000
    assert audit(party.players).voids == 0


# Walking out


def test_everyone_hears_who_has_walked_out_of_how_many_rounds():
    party = seated(3)
    first, second, leaver = party.players
    for times in (1, 2):
        bet(party)
        leaver.reset()
        for _ in range(40):
            for player in (first, second):
                player.seat.play(moves.DECLINE)
                player.seat.play(moves.STAND)
            party.run(200)
        seat = leaver.node.latest[packets.SEAT]
        for player in party.players:
            roster = packets.players(player.node.latest[packets.ROSTER])
            heard = {one.seat: one.walkouts for one in roster}
            assert heard == dict.fromkeys(heard, 0) | {seat: times}


def test_a_reset_alone_or_between_rounds_is_no_walkout():
    party = seated(1, "T 6 7 T")
    bet(party)
    assert party.players[0].walkouts == 0
    party = seated(2, "T T 9 7 7 T")
    bet(party)
    for player in party.players:
        play(party, player, moves.STAND)
    assert [(nets(player), player.walkouts) for player in party.players] == [([-10], 0)] * 2


def test_a_bust_is_saved_while_the_others_play_on_unless_the_dealer_vanishes():
    party = seated(2, "T T 9 7 7 T T")
    dealer, guest = party.players
    bet(party)
    assert guest.saved == 500
    play(party, guest, moves.HIT)
    assert (nets(guest), guest.saved) == ([], 490)
    party.remove(dealer)
    party.run(6000)
    assert (len(events(guest, "void")), guest.saved, guest.walkouts) == (1, 500, 0)
