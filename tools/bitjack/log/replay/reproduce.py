"""The `bitjack play` command that plays a logged round again."""

from bitjack.log.replay.referee import Decision, Round, moves
from bitjack.source.cards import NAMES
from bitjack.source.settings import LARGEST_BANK

BUTTONS = {moves.HIT: "A", moves.STAND: "B", moves.INSURE: "A", moves.DECLINE: "B"}


def play_command(round_: Round) -> str | None:
    """None if the buttons cannot play this round. One that disagrees is played up to there."""
    stake, bank = round_.stake, round_.opening_bank
    if stake is None or stake not in moves.BETS or bank < stake or not round_.dealt:
        return None
    keys = ["A"] * moves.BETS.index(stake) + ["B"]
    for decision in round_.decisions:
        keys += _keys(decision)
    rules = round_.rules.differences()
    words = [
        *(["--rules", rules] if rules else []),
        *("--bank", str(min(bank, LARGEST_BANK))),
        *("--stack", " ".join(NAMES[card] for card in round_.dealt)),
        *("--keys", " ".join(keys)),
    ]
    # Double quotes suit sh, cmd and PowerShell. None of the text comes from the log.
    quoted = (f'"{word}"' if " " in word or "," in word else word for word in words)
    return " ".join(["bitjack play", *quoted])


def _keys(decision: Decision) -> list[str]:
    if decision.move in BUTTONS:
        return [BUTTONS[decision.move]]
    offered = [move for move in moves.MORE if move in decision.legal]
    return ["AB", *["A"] * offered.index(decision.move), "B"]
