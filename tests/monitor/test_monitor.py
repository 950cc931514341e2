import io
import re
import shutil
import signal
import subprocess
import sys
from contextlib import closing, contextmanager
from itertools import islice

import pytest
from rich.console import Console
from rich.text import Text

from bitjack.board.monitor import connection
from bitjack.board.monitor.connection import Connection
from bitjack.board.monitor.logfile import LogFile
from bitjack.board.monitor.view import View
from bitjack.board.ports import Port
from bitjack.build import build
from bitjack.build.sourcemap import SourceMap
from bitjack.commands import monitor as command
from bitjack.source.settings import Settings
from host_sim.driver import Driver
from host_sim.emulator import EmulatedBoard
from host_sim.lines import LONGEST_LINE
from support.command import IN_A_NEW_PROCESS
from support.game import Game
from support.logs import problems, rounds_in
from support.usb import V1_ID, V2_ID, Pty, computer_in, wait_until


def shown(*pieces, terminal=False, source_map=None):
    screen = io.StringIO()
    colours = "standard" if terminal else None
    console = Console(file=screen, force_terminal=terminal, color_system=colours, no_color=False)
    view = View(console, lambda: source_map)
    for piece in pieces:
        view.feed(piece)
    view.break_off()
    return screen.getvalue()


def test_piped_output_is_the_log_itself():
    rules = "rules " + " ".join(f"key{number}=value" for number in range(30))
    assert shown(f"\0boot game=x\r\n{rules}\r\n".encode()) == f"boot game=x\n{rules}\n"


def test_a_terminal_gets_colour_and_suits():
    screen = shown(b"card to=1 card=TH\r\nresult round=1 net=-10 bank=490\r\n", terminal=True)
    assert Text.from_ansi(screen).plain.split() == (
        ["card", "to=1", "card=", "10♥", "result", "round=1", "net=-10", "bank=490"]
    )
    assert "\x1b[1;31m-10" in screen


def test_half_lines_are_joined_and_garbage_is_passed_on():
    assert (
        shown(b"\xff\xfe 9\r", b"\nbet rou", b"nd=1\r\n>>> ") == "\\xff\\xfe 9\nbet round=1\n>>> \n"
    )


@pytest.mark.parametrize("terminal", [False, True])
def test_a_board_cannot_drive_the_terminal(terminal):
    screen = shown(b"\x1b[2J[bold]x :smile:\n", b"act move=\x1b]0;x\x07\n", terminal=terminal)
    assert "\\x1b[2J[bold]x :smile:" in screen
    assert "\\x1b]0;x\\x07" in screen


def test_an_endless_line_is_shown_in_pieces():
    piece = "x" * LONGEST_LINE
    assert shown(*[piece.encode()] * 3, b"\nok\n").split() == [piece, piece, piece, "ok"]


def test_the_log_is_appended_to_and_a_half_line_is_marked(tmp_path):
    path = tmp_path / "game.log"
    path.write_bytes(b"earlier")
    with closing(LogFile(path)) as log:
        log.feed(b"\xff\r\nresult round=1 net=10 bank=51")
        log.break_off()
        log.feed(b"\0boot game=x\r\n")
    assert path.read_bytes() == (
        b"earlier\n\xff\r\nresult round=1 net=10 bank=51<bitjack:Cut>\r\n\0boot game=x\r\n"
    )


def next_news(received):
    """The next bytes from the board, or None if it goes."""
    return next(data for data in islice(received, 200) if data != b"")


def test_a_board_is_followed_to_its_new_port_and_is_sent_nothing():
    told = []
    with Pty() as first, Pty() as second, Pty() as stranger:
        ports = [Port(first.device, V2_ID)]
        with closing(Connection(ports[0], lambda: ports, told.append)) as link:
            received = link.receive()
            first.say(b"1")
            assert next_news(received) == b"1"
            assert first.heard() == b""

            first.unplug()
            ports[:] = [Port(stranger.device, V1_ID)]
            stranger.say(b"?")
            assert next_news(received) is None
            assert next(received) == b""

            ports.append(Port(second.device, V2_ID))
            second.say(b"2")
            assert next_news(received) == b"2"
            assert second.heard() == b""
    assert "has gone" in told[1] and f"{second.device} again" in told[2]


@pytest.mark.skipif(not shutil.which("ps"), reason="needs ps")
def test_a_terminal_window_that_takes_over_the_ports_name_is_left_alone(tmp_path):
    port, told = tmp_path / "port", []
    with Pty() as board, Pty() as window:
        take_over = f"import os; os.login_tty(os.open({window.device!r}, os.O_RDWR)); input('$')"
        port.symlink_to(board.device)
        with closing(Connection(Port(str(port)), list, told.append)) as link:
            shell = subprocess.Popen([sys.executable, "-c", take_over])
            wait_until(window.heard)
            port.unlink()
            port.symlink_to(window.device)
            board.unplug()
            received = link.receive()
            assert [next(received), next(received)] == [None, b""]
            window.say(b"exit\n")
            assert shell.wait(30) == 0
    assert "has gone" in told[-1]


def test_a_running_board_gives_a_log_that_replays(tmp_path, bitjack):
    """Its USB chip has kept the first 128 bytes, and lost all the rest."""
    game = Game(rules="payout=6:5,dealer=15,bet=first", full=False)
    serial, path = game.hardware.serial, tmp_path / "game.log"
    game.answer("B B B")
    while game.answer("B") != "ask what=bet":
        pass
    with Pty() as pty, closing(Connection(Port(pty.device), list, print)) as link:
        received, log = link.receive(), LogFile(path)

        def relay(data):
            pty.say(data)
            for news in iter(received.__next__, b""):
                log.feed(news) if news else log.break_off()
            serial.send(pty.heard())

        relay(serial.take()[:128])
        before = len(game.events("result"))
        for _ in range(12):
            game.answer("B")
        relay(serial.take())
        log.close()
    game.board.close()
    status, out, _ = bitjack("replay", path)
    assert status == 0 and "disagrees" not in out
    assert (
        f"rounds      {len(game.events('result')) - before - 1}\n" in out
    )  # but for one's first card


def test_a_silent_board_is_remarked_on_once(monkeypatch):
    monkeypatch.setattr(connection, "SILENCE_S", 0)
    told = []
    with Pty() as pty, closing(Connection(Port(pty.device), list, told.append)) as link:
        assert list(islice(link.receive(), 3)) == [b""] * 3
    assert sum("silent" in line for line in told) == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("", "no micro:bit serial port"),
        ("--port nowhere --log new.log", "there is no port"),
        ("--port {pty} --log nowhere/game.log", "cannot write"),
        ("--port {pty} --map nowhere.json", "nowhere.json"),
    ],
)
def test_expected_failures(tmp_path, monkeypatch, bitjack, options, cause):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(command, "this_computer", lambda: computer_in(tmp_path))
    with Pty() as pty:
        outcome = bitjack("monitor", *options.format(pty=pty.device).split())
    assert outcome.status == 1 and cause in outcome.err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("model", ["v1", "v2"])
@pytest.mark.slow
def test_a_traceback_names_the_sources_own_files(model):
    made = build(Settings())
    with EmulatedBoard(made.hex, model) as board:
        driver = Driver(board)
        driver.wait_for("ask")
        driver.run(200)  # into the wait, as the launcher's own lines have no source to name
        board.hardware.serial.send(b"\x03")
        driver.wait_for("KeyboardInterrupt")
        output = board.hardware.serial.take()
    assert b"choose_bet" not in output
    screen = shown(output, source_map=made.source_map)
    # A V2's build puts `ask` inside `choose_bet`, so that frame is named after the inner one.
    asking = {"v1": ("game", "choose_bet"), "v2": ("full/full_edition", "ask")}[model]
    assert re.search(r'File "firmware/{}.py", line \d+, in {}'.format(*asking), screen)
    assert "<string>" not in screen


def test_a_board_that_is_flashed_meanwhile_gets_the_new_map(tmp_path):
    path, screen = tmp_path / "bitjack.map.json", io.StringIO()
    view = View(Console(file=screen), lambda: command.latest_map([path]))
    for name in ("old", "new"):
        source_map = SourceMap()
        source_map.add("v2", {("a", 1): name})
        path.write_text(source_map.to_json())
        view.feed(b'Traceback (most recent call last):\n  File "<string>", line 1, in a\n')
    assert screen.getvalue().splitlines()[1::2] == ["  old", "  new"]


@contextmanager
def monitor(folder, *options):
    """The command itself, in a process of its own, until Ctrl-C."""
    with (folder / "screen").open("w") as screen:
        process = subprocess.Popen(
            [*IN_A_NEW_PROCESS, "monitor", *map(str, options)],
            cwd=folder,
            stdout=screen,
        )
    try:
        yield (folder / "screen").read_text
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 0
    finally:
        process.kill()


@pytest.mark.slow
def test_a_game_is_logged_across_a_reset_and_an_unplug(tmp_path):
    port, log = tmp_path / "ttyACM0", tmp_path / "game.log"
    with EmulatedBoard(build(Settings()).hex, "v1") as board, Pty() as first, Pty() as second:
        driver = Driver(board)
        port.symlink_to(first.device)
        with monitor(tmp_path, "--port", port, "--log", log) as screen:
            for boots, pty in enumerate([first, second], start=1):
                if pty is second:
                    port.symlink_to(pty.device)
                board.reset()
                driver.wait_for("ask")
                while sum(line.startswith("result") for line in driver.lines) < boots:
                    driver.answer("B")
                pty.say(board.hardware.serial.take())
                wait_until(lambda: screen().splitlines() == driver.lines)
                assert pty.heard() == b""
                port.unlink()
                pty.unplug()
        assert log.read_bytes() == board.hardware.serial.output
    assert len(rounds_in(log.read_bytes())) == 2
    assert problems(log.read_bytes()) == []


@pytest.mark.slow
def test_the_simulator_can_stand_in_for_a_board(tmp_path):
    play = [
        *IN_A_NEW_PROCESS,
        "play",
        "--serial",
        "--stack",
        "AH 9S KC",
        "--keys",
        "B",
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    port = tmp_path / "port"
    with subprocess.Popen(play, **pipes) as simulator:
        port.symlink_to(simulator.stderr.readline().split()[-1])
        with monitor(tmp_path, "--port", port) as screen:
            wait_until(screen)
            port.unlink()  # so that the monitor never finds another test's pty under that name
            printed = simulator.communicate(timeout=60)[0]
            wait_until(lambda: screen() == printed)
    assert "result round=1 net=15 bank=515" in printed
