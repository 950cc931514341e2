"""How the full edition shows that a record has been beaten."""

import celebration
import serial_log
import sound
import sprites


def show(records: list[tuple[str, int]], remark: str, beaten_before: bool) -> str:
    """Celebrate, and return a remark to leave on the table.

    A winning run can beat the best bankroll every round, so only its first record stops the game.
    """
    for what, number in records:
        print(serial_log.RECORD % (what, number))
    what, number = records[-1]
    heading = remark + "!" if what == "streak" else "BEST BANK %d" % number
    remark = remark or "BEST BANK"
    if beaten_before and what == "bank":
        sound.play(sound.FANFARE)
    else:
        celebration.play(sound.FANFARE, [sprites.get(sprites.TROPHY)], heading)
    return remark
