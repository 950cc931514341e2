"""Decide which save each board gets, asking in the terminal whenever one could be lost."""

from bitjack.board.computer import Computer
from bitjack.board.copies import Copies, Copy
from bitjack.board.drives import Drive, check_same_board, port_of
from bitjack.board.ports import open_port
from bitjack.board.repl import NoReply
from bitjack.board.saves import PUT_BACK, Save, read_save, which_save
from bitjack.console import note, say, step
from bitjack.errors import UserError

NOTHING_ERASED = "nothing was erased: put that right, or use --fresh to start afresh"


def read_through(device: str, answer_s: float) -> Save:
    with step(f"Reading the save through {device}"), open_port(device) as link:
        return read_save(link, answer_s)


class SaveChooser:
    """`restore` is the number of a copy that is to replace whatever the boards have."""

    def __init__(
        self, computer: Computer, copies: Copies, port: str | None, fresh: bool, restore: int | None
    ) -> None:
        self._computer = computer
        self._port = port
        self._fresh = fresh
        self._copies = copies
        self._restored = {} if restore is None else self._copies.numbered(restore).save

    def choose(self, drives: list[Drive], alone: bool) -> dict[Drive, Save]:
        """Every board's save is read first, so that any question comes before any erasing."""
        saves: dict[Drive, Save] = {}
        troubles: dict[Drive, str] = {}
        for drive in drives:
            if self._port and not self._fresh:
                check_same_board(self._port, drive, self._computer.find_ports())
            found = self._save_for(drive, drives)
            if isinstance(found, str):
                troubles[drive] = found
            else:
                saves[drive] = found
        which = "it" if len(troubles) == 1 else f"these {len(troubles)}"
        question = f"Flash {which} anyway, and lose any save?"
        for trouble in troubles.values():
            if alone:
                question = f"{trouble}. {question}"
            else:
                note(trouble)
        if troubles and self._computer.agrees(question):
            return saves | dict.fromkeys(troubles, self._restored)
        if not saves:
            raise UserError("; ".join([*(troubles.values() if alone else ()), NOTHING_ERASED]))
        return saves

    def _save_for(self, drive: Drive, drives: list[Drive]) -> Save | str:
        """The save that the board is to get, or else why flashing it could lose one."""
        if self._fresh or not (drive.is_board or self._port):
            return self._restored
        found: Save | str
        try:
            device = self._port or port_of(drive, drives, self._computer.find_ports()).device
            found = read_through(device, self._computer.answer_s)
            blank = not found
        except UserError as error:
            found, blank = str(error), isinstance(error, NoReply)
        waiting = None if self._restored else self._copies.waiting_for(drive.board_id)
        if waiting and waiting.just_refused and blank:
            say(f"Using the save from before the refused flash: {waiting}")
            return waiting.save
        question = which_save(str(drive), found, waiting.save if waiting else {})
        if question is None:
            if not (found or self._restored):
                say("There is no save to keep")
            return self._replace(drive, found, self._restored) if self._restored else found
        if waiting is None:
            return question.words
        if self._computer.agrees(f"{question.words}, {waiting.when}. {PUT_BACK}?"):
            return self._replace(drive, found, question.answers[PUT_BACK])
        if isinstance(found, str):
            return f"{question.words} (--restore {self._copies.number(waiting)} brings that back)"
        note(f"{drive} stays as it is; {self._how_to_restore(waiting)}")
        return found

    def _replace(self, drive: Drive, old: Save | str, new: Save) -> Save:
        if isinstance(old, dict) and old and old != new:
            copy = self._copies.add(drive.board_id, old)
            say(f"The board's own save is being replaced: {self._how_to_restore(copy)}")
        return new

    def _how_to_restore(self, copy: Copy) -> str:
        return f"--restore {self._copies.number(copy)} brings back {copy}"
