"""`monitor --all`, with pseudo-terminals for boards."""

import pytest

from bitjack.board.monitor import every_board
from bitjack.board.ports import Port, board_name
from bitjack.commands import monitor as command
from bitjack.source.rules import Rules
from support.logs import as_bytes, written_round
from support.usb import V1_ID, V2_ID, Pty, computer_in, wait_until

RULES = f"rules {Rules().text(' ')}\n".encode()
WIN = RULES + as_bytes(written_round("1:AH 0:6S 1:KC 0:5D", 15, 515))
LOSS = RULES + as_bytes(written_round("1:6H 0:TS 1:6C 1:stand 0:QD", -20, 480, stake=20))


@pytest.fixture
def monitor(tmp_path, monkeypatch, bitjack):
    """`lesson` yields the ports that are plugged in at each look. Its end is Ctrl-C."""

    def run(lesson, *options):
        def find_ports():
            if (ports := next(lesson, None)) is None:
                raise KeyboardInterrupt
            return ports

        computer = computer_in(tmp_path)
        object.__setattr__(computer, "find_ports", find_ports)
        monkeypatch.setattr(command, "this_computer", lambda: computer)
        monkeypatch.setattr(every_board, "LOOK_EVERY_S", 0)
        return bitjack("monitor", "--all", *options)

    return run


def test_each_board_gets_a_file_and_a_row(tmp_path, monitor, bitjack):
    folder = tmp_path / "year 9/logs"
    first, late = (folder / f"{board_name(board_id)}.log" for board_id in (V1_ID, V2_ID))

    def lesson(one, other):
        ports = [Port(one.device, V1_ID), Port(str(tmp_path / "ttyGone"))]
        yield ports
        one.say(LOSS)
        yield [*ports, Port(other.device, V2_ID)]
        other.say(WIN)
        wait_until(
            lambda: all(log.exists() and b"result" in log.read_bytes() for log in (first, late))
        )
        assert one.heard() == other.heard() == b""

    with Pty() as one, Pty() as other:
        status, out, _ = monitor(lesson(one, other), "--log", folder)

    assert (status, first.read_bytes(), late.read_bytes()) == (0, LOSS, WIN)
    rows = [" ".join(line.split()[:4]) for line in out.splitlines() if line.startswith("board")]
    assert rows == [f"{late.stem} 1 +15 515", f"{first.stem} 1 -20 480"]
    assert "there is no port" in out
    assert "Together: 2 rounds" in bitjack("replay", folder).out


def test_a_file_is_no_folder(tmp_path, monitor):
    (tmp_path / "game.log").write_text("precious")
    status, _, err = monitor(iter([]), "--log", tmp_path / "game.log")
    assert status == 1 and "give --log a folder" in err
