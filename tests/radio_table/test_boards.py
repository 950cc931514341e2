"""The radio game on whole simulated boards: buttons, screens, saves and the log."""

import random

import pytest

from host_sim.devices import Air
from support.game import saved
from support.radio import RADIO, BoardPlayer, Party, Protocol, audit, events, on_air, stacked

firmware = Protocol()
BAR, DOT = 5, 1


def seated(players: int, stack: str = "", oled: bool = True, **changes) -> Party:
    """Boards switched on one after another, each now asking for a bet. The first deals."""
    party = Party([], step_ms=10)
    for seed in range(players):
        player = party.add(BoardPlayer.on_shim(stacked(stack, **changes), seed, oled))
        party.run_until(lambda player=player: player.asked)
    party.run(300)
    return party


def shows(player, text: str) -> bool:
    """Whether the OLED has these words in the small font, light on dark or dark on light."""
    picture = player.board.hardware.oled.picture()
    wanted = bytes(column & 0x3E for column in firmware.sprites.small(text)[0])
    for top in range(0, 64, 8):
        rows = [picture[(top + y) * 128 : (top + y + 1) * 128] for y in range(1, 6)]
        strip = bytes(
            sum(bit << y for y, bit in enumerate(bits, 1)) for bits in zip(*rows, strict=True)
        )
        if wanted in strip or bytes(column ^ 0x3E for column in wanted) in strip:
            return True
    return False


def sees(party: Party, player, *texts: str, ms: int = 8000) -> None:
    for _ in range(0, ms, 100):
        if all(shows(player, text) for text in texts):
            return
        party.run(100)
    raise AssertionError(f"{texts} never came on show: {player.lines[-4:]}")


def heights(player) -> list[int]:
    pixels = player.board.hardware.leds.pixels
    return [sum(map(bool, pixels[x::5])) for x in range(5)]


def nets(player) -> list[int]:
    return [int(result["net"]) for result in events(player, "result")]


# The OLED


def test_the_screen_shows_the_others_totals_who_is_thinking_and_the_standings():
    party = seated(3, "TH 9C AD 6S 6H 9D KC TS 4D")
    one, two, three = party.players
    sees(party, one, "3 PLAYERS")
    party.answer(one, "B")
    party.answer(two, "A B")
    sees(party, one, "WAITING FOR P3")
    party.answer(three, "B")
    sees(party, one, "P2:18?  P3:BJ")
    party.answer(two, "B")
    sees(party, one, "P2:18  P3:BJ")
    sees(party, three, "WAITING FOR P1")
    party.answer(one, "B")
    sees(party, two, "YOU ARE P2", "+15", "$515", "-10", "$490", "-20", "$480")
    assert audit(party.players).seats == {3: 1}


def test_a_latecomer_and_a_fifth_player_are_told_why_they_wait():
    party = seated(3, "TH TC TD 6S 6H 6D 6C TS")
    for player in party.players:
        party.answer(player, "B")
    late = party.add(BoardPlayer.on_shim(RADIO, seed=7))
    party.answer(late, "B")
    sees(party, late, "YOU ARE IN THE NEXT ROUND")
    fifth = party.add(BoardPlayer.on_shim(RADIO, seed=8))
    sees(party, fifth, "TABLE 1 IS FULL")
    party.answer(fifth, "B")
    party.run(500)
    assert events(fifth, "notice") == [{"what": "full"}]
    assert len(events(fifth, "deal")) == 1  # it plays alone meanwhile


def test_a_player_who_walks_away_from_the_more_list_is_warned_and_stood():
    party = seated(2, "TH 8C 9S TC 8D TS")
    stays, leaves = party.players
    party.answer(leaves, "B")
    party.answer(stays, "B B")
    party.answer(leaves, "AB")
    party.run(28_000)
    assert leaves.asked == "more" and not nets(stays)
    sees(party, leaves, "OUT OF TIME")
    party.run_until(lambda: leaves.asked == "bet")
    assert events(leaves, "act") == [{"hand": "1", "move": "stand"}]
    assert (nets(stays), nets(leaves)) == ([10], [-10])


def test_when_the_dealer_vanishes_the_bets_come_back_and_the_guests_play_on():
    party = seated(3, "TH TD TC 7S KH KD KC TS")
    dealer, *guests = party.players
    for player in party.players:
        party.answer(player, "B")
    party.run_until(lambda: guests[0].asked)
    party.remove(dealer)
    sees(party, guests[0], "DEALER GONE: BET BACK")
    party.run(3000)
    for guest in guests:
        assert events(guest, "offer")[-1]["bank"] == "500"
        guest.chance = random.Random(1)
    party.run_until(lambda: all(map(nets, guests)))
    assert audit(guests).seats == {2: 1}


def test_a_player_with_no_chips_is_staked_again():
    party = seated(1, "TH TS 6C TD", bank=10)
    [player] = party.players
    party.answer(player, "B B")
    sees(party, player, "NO CHIPS! HAVE 500")
    party.answer(player, "A A A A")
    assert events(player, "offer")[-1] == {"stake": "200", "bank": "500"}


def test_with_no_oled_the_new_chips_drop_in_from_the_dealer():
    party = seated(1, "TH TS 6C TD", oled=False, bank=10)
    [player] = party.players
    party.answer(player, "B B")
    party.run_until(lambda: events(player, "restake"))
    party.run_until(lambda: heights(player) == [0, 4, 4, 4, 0], 2000)  # the pile
    assert max(player.board.hardware.leds.pixels) == 3
    party.run_until(lambda: events(player, "offer")[-1] == {"stake": "10", "bank": "500"}, 6000)


# The menu


def test_a_table_number_is_chosen_in_the_menu_and_kept():
    party = seated(2)
    stays, moves = party.players
    party.answer(moves, "AB B B AB")
    sees(party, moves, "RADIO TABLE 3")
    sees(party, stays, "PLAYING ALONE")
    moves.reset()
    party.run(2000)
    assert events(moves, "table")[-1] == dict(number="3", seat="1", players="1", dealing="yes")


def test_a_board_deals_on_while_it_is_in_the_menu():
    party = seated(2, "TH 9S TC TD")
    dealer, guest = party.players
    party.answer(dealer, "AB A B")
    assert events(dealer, "offer")[-1] == {"item": "sound", "value": "off"}
    party.answer(guest, "B B")
    party.run_until(lambda: nets(guest))
    assert (nets(guest), dealer.asked) == ([10], "menu")


@pytest.mark.parametrize("damage", [b"", b"1", b"1 0", b"1 10", b"2 3", b"\xff\xfe 1"])
def test_a_damaged_table_number_is_the_built_in_one(damage):
    player = BoardPlayer.on_shim(RADIO, seed=1, files={"table": damage})
    Party([player]).run_until(lambda: player.asked)
    assert events(player, "table")[0]["number"] == "1"


# The LEDs alone


def test_the_leds_show_a_bar_for_each_seat_that_is_done_and_a_dot_for_the_rest():
    party = seated(3, "TH 9C 5D 6S 6H 9D 5C TS 4D", oled=False)
    one, two, three = party.players
    party.answer(one, "B")
    party.run_until(lambda: heights(one) == [BAR, DOT, 0, DOT, 0], 5000)
    party.answer(three, "B")
    party.answer(two, "B B")
    party.run_until(lambda: heights(two) == [DOT, BAR, 0, DOT, 0], 5000)
    party.answer(one, "B")
    party.answer(three, "A B")
    party.run_until(lambda: all(map(nets, party.players)))
    assert audit(party.players).seats == {3: 1}


# Strangers


def test_a_crowded_channel_changes_nothing():
    def game(noisy: bool) -> list:
        party, chance, tape = seated(2, "TH 9C 6S 6H 9D TS 4D 5C"), random.Random(1), []
        broadcast = party.air.broadcast

        def record(packet, sender=None):
            tape.append(packet.payload)
            broadcast(packet, sender)

        def meddle():
            real = chance.choice(tape or [b"BJ\x01\x01"])
            place = chance.randrange(len(real))
            junk = chance.choice(
                [
                    b"\x01\x00\x01hello",
                    chance.randbytes(chance.randrange(252)),
                    real[:place],
                    real[:place] + bytes([real[place] ^ 4]) + real[place + 1 :],
                    b"BJ\x02" + real[3:-2] + (sum(real[:-2]) + 1).to_bytes(2, "little"),
                    real,
                ]
            )
            broadcast(on_air(junk))

        party.air.broadcast = record
        party.watchers += [meddle] * noisy
        one, two = party.players
        party.answer(one, "B")
        party.answer(two, "B B")
        party.answer(one, "A B")
        party.run_until(lambda: one.asked == two.asked == "bet")
        return [[line for line in p.lines if not line.startswith("wait ")] for p in party.players]

    assert game(noisy=True) == game(noisy=False)


def test_a_flood_of_packets_does_not_stop_the_buttons():
    party = seated(1, "TH 9S TC TD")
    party.watchers += [lambda: party.air.broadcast(on_air(bytes(40)))] * 50
    party.answer(party.players[0], "B B")
    party.run_until(lambda: nets(party.players[0]))


def test_well_sealed_nonsense_cannot_crash_the_screens():
    chance = random.Random(4)
    players = [BoardPlayer.on_shim(RADIO, seed, seed == 0, chance) for seed in range(2)]
    party = Party(players, Air(), step_ms=20)
    broadcast = party.air.broadcast

    def forge(packet, sender=None):
        body = bytearray(packet.payload[:-2])
        body[chance.randrange(29, len(body))] = chance.randrange(256)
        if chance.random() < 0.3:
            broadcast(on_air(bytes(body) + sum(body).to_bytes(2, "little")), sender)
        broadcast(packet, sender)

    party.air.broadcast = forge
    party.run(60_000)
    assert all(audit([player]).results for player in players)


# The commands


def test_play_with_three_boards_and_loss_gives_logs_that_replay(bitjack, tmp_path):
    stack = "TH TD TC 7S KH KD KC TS " * 2
    command = ["play", "--game", "radio", "--boards", "3", "--loss", "0.3", "--seed", "1"]
    played = bitjack(*command, "--stack", stack, "--keys", "B B B B")
    assert played.status == 0
    for board in "123":
        lines = [line[4:] for line in played.lines if line.startswith(f"[{board}] ")]
        assert "result round=2 net=10 bank=520" in lines
        log = tmp_path / f"{board}.log"
        log.write_text("\n".join(lines) + "\n")
        assert bitjack("replay", str(log)).status == 0


@pytest.mark.slow
def test_the_standings_show_who_has_walked_out():
    party = seated(2, "T T 9 7 7 T")
    stays, leaves = party.players
    party.answer(stays, "B")
    party.answer(leaves, "B", 1500)
    leaves.reset()
    party.answer(stays, "B")
    sees(party, stays, "WALKOUTS P3:1", ms=20_000)
    sees(party, leaves, "WALKOUTS YOU:1")


@pytest.mark.slow
def test_the_standings_have_room_for_four_habitual_walkers():
    party = Party([], step_ms=10)
    for seed in range(4):
        files = saved(1, 500, *[0] * 16, 20 + seed)
        player = party.add(BoardPlayer.on_shim(RADIO, seed, files=files))
        party.run_until(lambda player=player: player.asked)
    sees(party, party.players[0], "YOU:20 P2:21 P3:22 P4:23")


@pytest.mark.slow
def test_an_idle_board_goes_dark_and_wakes_for_a_press_or_a_friend():
    party = seated(1)
    party.step_ms = 50
    [player] = party.players
    oled = player.board.hardware.oled
    for wake in (lambda: player.press("B"), lambda: party.add(BoardPlayer.on_shim(RADIO, 5))):
        party.run(122_000)
        assert not any(oled.picture())
        wake()
        party.run(5000)
        assert any(oled.picture()) and not events(player, "bet")
