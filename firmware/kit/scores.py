"""High scores and a game's own numbers, which outlast a power cut.

They are one line, `TOTAL NAME SCORE NAME SCORE ...`, in two files that take turns, because opening
a file to write destroys it first. A file is whole if its scores add up to its total. Scores only
rise, so the file with the higher total is the newer.

A game's own numbers are kept in a name, `=GAME=3,-1,`, whose score counts the times it was saved.
"""

MOST_NUMBERS = 16


def read(turn: int) -> dict[str, int]:
    found = {}
    try:
        # read() would ask for 256 bytes in one piece, which a V1 may not have.
        words = open("best%d" % turn).readline().split()
        for place in range(1, len(words), 2):
            found[words[place]] = int(words[place + 1])
        if int(words[0]) == sum(found.values()):
            return found
    except (OSError, ValueError, IndexError):
        pass  # missing or damaged. A MemoryError is neither, and must not pass for an empty file
    return {}


def total(table: dict[str, int]) -> int:
    """The files are compared by this, since a V1 may have memory for only one at a time."""
    return sum(table.values())


def write(table: dict[str, int], turn: int) -> None:
    try:
        with open("best%d" % turn, "w") as file:
            file.write("%d" % sum(table.values()))
            for name in table:
                file.write(" %s %d" % (name, table[name]))
    except OSError:
        pass  # no room: play on


def best(game: str, score: int = 0) -> int:
    """The high score of the game with this name. If `score` beats it, that is saved first."""
    game = "-".join(game.split()) or "-"
    score = int(score)
    try:
        newer = int(total(read(1)) >= total(read(0)))
        table = read(newer)
        if score > table.get(game, 0):
            table[game] = score
            write(table, 1 - newer)
        return table.get(game, 0)
    except MemoryError:
        return score  # play on. The files are as they were, and the next call tries again


def entry(table: dict[str, int], game: str) -> tuple[str, str]:
    """How the name that holds a game's numbers begins, and the whole name if it has one."""
    start = "=%s=" % "-".join(game.replace("=", " ").split())
    for name in table:
        if name.startswith(start):
            return start, name
    return start, ""


def save(game: str, numbers: list[int]) -> bool:
    """Keep a list of up to 16 whole numbers for load(). Returns False if the board has no room."""
    if len(numbers) > MOST_NUMBERS:
        raise ValueError("save 16 numbers at most")
    newer = int(total(read(1)) >= total(read(0)))
    table = read(newer)
    name, old = entry(table, game)
    for number in numbers:
        if number != int(number):
            raise ValueError("save whole numbers")
        name += "%d," % number
    if name != old:
        table[name] = table.pop(old, 0) + 1
        write(table, 1 - newer)
    return name in read(0) or name in read(1)


def load(game: str, defaults: list[int]) -> list[int]:
    """The list that save() last kept under this name, with `defaults` for any numbers it lacks."""
    newer = int(total(read(1)) >= total(read(0)))
    start, name = entry(read(newer), game)
    numbers = []
    for word in name[len(start) :].split(",")[:-1]:
        numbers.append(int(word))
    return numbers + list(defaults[len(numbers) :])
