"""Read a board's saved game, so that it can be carried across a flash, which erases it."""

import os
from contextlib import suppress

from bitjack.board.drives import Drive
from bitjack.board.ports import Port, open_port
from bitjack.board.repl import ANSWER_S, RawRepl
from bitjack.errors import UserError
from bitjack.source.loader import load

BANKROLL_FILES = ("save0", "save1")
SCORE_FILES = ("best0", "best1")  # the kit's high scores
SAVE_FILES = BANKROLL_FILES + SCORE_FILES  # copied byte for byte

Save = dict[str, bytes]


def port_of(drive: Drive, drives: list[Drive], ports: list[Port]) -> Port:
    """A drive and its port share an id. Without one, only a lone board can be paired."""
    for port in ports:
        if drive.board_id and port.board_id == drive.board_id:
            return port
    if len(drives) == len(ports) == 1 and not (drive.board_id and ports[0].board_id):
        return ports[0]
    raise UserError("its serial port was not found (--port names one)")


def check_same_board(device: str, drive: Drive, ports: list[Port]) -> None:
    for port in ports:
        named = os.path.realpath(port.device).lower() == os.path.realpath(device).lower()
        if named and port.board_id and drive.board_id and port.board_id != drive.board_id:
            raise UserError(f"{device} belongs to another board than {drive}: leave --port out")


def read_save(device: str, answer_s: float = ANSWER_S) -> Save:
    """Empty if the board has no save. Either way, its program is running again afterwards."""
    with open_port(device) as link:
        files = RawRepl(link, answer_s).read_files(SAVE_FILES)
    # A power cut during a save can leave an empty file, and a hex cannot hold one.
    return {name: data for name, data in files.items() if data}


def describe(save: Save) -> str:
    """Such as "9,000 chips", so that a person can tell two saves apart."""
    store = load("store")
    intact = []
    for name in BANKROLL_FILES:
        with suppress(KeyError, ValueError, IndexError):
            check, *record = map(int, save[name].split())
            if check == store.check_value(record):
                intact.append((record[store.SEQUENCE], record[store.CHIPS]))
    bankroll = f"{max(intact)[1]:,} chips" if intact else "no readable bankroll"
    if save.keys().isdisjoint(SCORE_FILES):
        return bankroll
    only_scores = save.keys().isdisjoint(BANKROLL_FILES)
    return "high scores" if only_scores else f"{bankroll} and high scores"
