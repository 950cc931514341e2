"""High scores, which outlast a power cut and leave blackjack's save alone.

They are one line, `TOTAL GAME SCORE GAME SCORE ...`, in two files that take turns, because opening
a file to write destroys it first. A file is whole if its scores add up to its total. Scores only
rise, so the file with the higher total is the newer.
"""


def read(turn: int) -> dict[str, int]:
    found = {}
    try:
        words = open("best%d" % turn).read().split()
        for place in range(1, len(words), 2):
            found[words[place]] = int(words[place + 1])
        if int(words[0]) == sum(found.values()):
            return found
    except Exception:
        pass  # missing, or damaged in any way
    return {}


def best(game: str, score: int = 0) -> int:
    """The high score of the game with this name. If `score` beats it, that is saved first."""
    game = "-".join(game.split()) or "-"
    score = int(score)
    table = read(0)
    other = read(1)
    older = 1
    if sum(other.values()) >= sum(table.values()):
        table = other
        older = 0
    if score > table.get(game, 0):
        table[game] = score
        line = "%d" % sum(table.values())
        for name in table:
            line += " %s %d" % (name, table[name])
        try:
            with open("best%d" % older, "w") as file:
                file.write(line)
        except OSError:
            pass  # no room: play on
    return table.get(game, 0)
