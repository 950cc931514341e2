"""Decide which save each board gets. Whenever one could be lost, ask first."""

from bitjack.board.computer import Computer
from bitjack.board.copies import Copies, Copy
from bitjack.board.drives import Drive
from bitjack.board.repl import NoAnswer
from bitjack.board.saves import Save, check_same_board, describe, port_of, read_save
from bitjack.console import note, say, step
from bitjack.errors import UserError, printable

NOTHING_ERASED = "nothing was erased: put that right, or use --fresh to start afresh"


class SaveChooser:
    """`restore` is the number of a copy that is to replace whatever the boards have."""

    def __init__(
        self, computer: Computer, port: str | None, fresh: bool, restore: int | None
    ) -> None:
        self._computer = computer
        self._port = port
        self._fresh = fresh
        self._copies = Copies(computer.saves_folder)
        self._restored = {} if restore is None else self._copies.numbered(restore).save

    def choose(self, drives: list[Drive], alone: bool) -> dict[Drive, Save]:
        """Every board's save is read first, so that any question comes before any erasing."""
        saves: dict[Drive, Save] = {}
        troubles: dict[Drive, str] = {}
        for drive in drives:
            if self._port and not self._fresh:
                check_same_board(self._port, drive, self._computer.find_ports())
            try:
                saves[drive] = self._save_for(drive, drives)
            except UserError as error:
                troubles[drive] = f"{drive} may hold a saved game, but it cannot be read: {error}"
        which = "it" if len(troubles) == 1 else f"these {len(troubles)}"
        question = f"Flash {which} anyway, and lose any save?"
        if alone:
            question = (
                "".join(printable(trouble) + "\n" for trouble in troubles.values()) + question
            )
        else:
            for trouble in troubles.values():
                note(trouble)
        if troubles and self._computer.agrees(question):
            return saves | dict.fromkeys(troubles, self._restored)
        if not saves:
            raise UserError("; ".join([*(troubles.values() if alone else ()), NOTHING_ERASED]))
        return saves

    def _save_for(self, drive: Drive, drives: list[Drive]) -> Save:
        if self._fresh or not (drive.is_board or self._port):
            return self._restored
        device = self._port or port_of(drive, drives, self._computer.find_ports()).device
        waiting = None if self._restored else self._copies.waiting_for(drive.board_id)
        try:
            with step(f"Reading the save through {device}"):
                save = read_save(device, self._computer.answer_s)
        except NoAnswer as silence:
            if waiting is None:
                raise
            if self._prefers(waiting, f"{drive} is silent, so it may hold a newer save"):
                return waiting.save
            raise UserError(f"{silence}; {self._how_to_restore(waiting)}") from None
        if self._restored:
            return self._replace(drive, save, self._restored)
        if waiting and waiting.save != save:
            has = f"{drive} has {describe(save) if save else 'no save'}"
            if self._prefers(waiting, has, unasked=not save):
                return self._replace(drive, save, waiting.save)
            note(f"{has}, and stays so; {self._how_to_restore(waiting)}")
        elif not save:
            say("There is no save to keep")
        return save

    def _prefers(self, copy: Copy, situation: str, unasked: bool = True) -> bool:
        if unasked and copy.just_refused:
            say(f"Using the save from before the refused flash: {copy}")
            return True
        return self._computer.agrees(
            f"{printable(situation)}. An earlier flash may not have given it back {copy}.\n"
            "Put that copy on the board?"
        )

    def _replace(self, drive: Drive, old: Save, new: Save) -> Save:
        if old and old != new:
            copy = self._copies.add(drive.board_id, old)
            say(f"The board's own save is being replaced: {self._how_to_restore(copy)}")
        return new

    def _how_to_restore(self, copy: Copy) -> str:
        return f"--restore {self._copies.number(copy)} brings back {copy}"
