"""A board's saved game, which a flash erases: read it, describe it, and ask which one to keep.

The web page uses this too, so it knows nothing of drives and ports.
"""

from contextlib import suppress
from typing import NamedTuple

from bitjack.board.repl import ANSWER_S, Link, RawRepl
from bitjack.source.loader import load
from bitjack.source.save_files import BANKROLL_FILES, SAVE_FILES, SCORE_FILES

PUT_BACK, ERASE = "Put the copy back", "Erase and send"

Save = dict[str, bytes]


class Question(NamedTuple):
    """The user may also give no answer, and leave the board as it is."""

    title: str
    words: str
    answers: dict[str, Save]  # each one's label, and the save that the board then gets


def read_save(link: Link, answer_s: float = ANSWER_S, restart: bool = True) -> Save:
    """Empty if the board has no save. Without `restart`, its program is left stopped."""
    files = RawRepl(link, answer_s).read_files(SAVE_FILES, restart)
    # A power cut during a save can leave an empty file, and a hex cannot hold one.
    return {name: data for name, data in files.items() if data}


def which_save(board: str, found: Save | str, copy: Save) -> Question | None:
    """What to ask before a flash, or None if nothing can be lost by giving the board `found`.

    `found` is the board's save, or the reason why it cannot be read. `copy` is the save from an
    earlier flash that may not have got back onto the board, and is empty if there is none.
    """
    answers: dict[str, Save]
    if isinstance(found, str):
        words, answers = (
            f"{board} may hold a saved game, but it cannot be read: {found}",
            {ERASE: {}},
        )
    elif not copy or copy == found:
        return None
    elif found:
        words, answers = f"{board} has {describe(found)}", {"Keep the board's": found}
    else:
        words, answers = f"{board} has no save", {"Start afresh": {}}
    if not copy:
        return Question("Erase any saved game?", words, answers)
    words += f". An earlier flash may not have finished, and left a copy with {describe(copy)}"
    return Question("Which save should it get?", words, answers | {PUT_BACK: copy})


def latest_record(save: Save) -> list[int]:
    """The numbers of the newer intact bankroll file, as in `store.record`; empty if neither is."""
    store = load("store")
    intact = []
    for name in BANKROLL_FILES:
        with suppress(KeyError, ValueError):
            check, *record = map(int, save[name].split())
            if len(record) > store.CHIPS and check == store.check_value(record):
                intact.append(record)
    return max(intact, key=lambda record: record[store.SEQUENCE], default=[])


def describe(save: Save) -> str:
    """Such as "9,000 chips", so that a person can tell two saves apart."""
    record = latest_record(save)
    bankroll = f"{record[load('store').CHIPS]:,} chips" if record else "no readable bankroll"
    if save.keys().isdisjoint(SCORE_FILES):
        return bankroll
    only_scores = save.keys().isdisjoint(BANKROLL_FILES)
    return "high scores" if only_scores else f"{bankroll} and high scores"
