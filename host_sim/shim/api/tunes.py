"""The tunes in `music`. Each lasts as long as the board's, but the notes are not taken from it."""

_BACH = "{0} {1} {2} {3} {4} {2} {3} {4} "
_BOOGIE = "{0} {1} {2} {3} {4} {3} {2} {1} "
_BOOGIE_IN_C = _BOOGIE.format("c3:2", "e", "g", "a", "bb")
_SKIP = "e5:1 g a:2 g:1 e d:2 c:1 d e:1 g d:2 r:1 c "
_SKIP_HOME = "a4:1 c5 d:2 e:1 d c:1 a4 g:1 a c5:1 d c:2 r:1 g4 "
_RUN = "d4:1 f a d5 c#:2 a4 r:2 a:1 g f e d:2 "

# Melodies in the public domain.
_OLD = {
    "DADADADUM": "r4:2 g g g eb:8 r:2 f f f d:8",  # Beethoven, Symphony No. 5
    "ODE": """e4:4 e f g g f e d c c d e e:6 d:2 d:8
        e:4 e f g g f e d c c d e d:6 c:2 c:8""",  # Beethoven, Symphony No. 9
    "ENTERTAINER": "d5:1 d# e c6:2 e5:1 c6:2 e5:1 c6:3 c:1 d d# e c d e:2 b5:1 d6:2 c:4",  # Joplin
    "PRELUDE": (  # Bach, BWV 846
        2 * _BACH.format("c4:1", "e4", "g4", "c5", "e5")
        + 2 * _BACH.format("c4", "d4", "a4", "d5", "f5")
        + 2 * _BACH.format("b3", "d4", "g4", "d5", "f5")
        + 2 * _BACH.format("c4", "e4", "g4", "c5", "e5")
    ),
    "BIRTHDAY": """g4:3 g:1 a:4 g c5 b4:8 g:3 g:1 a:4 g d5 c:8
        g4:3 g:1 g5:4 e c b4 a f5:3 f:1 e:4 c d c:8""",  # Hill
    "WEDDING": """f4:4 bb:3 bb:1 bb:8 f:4 c5:3 a4:1 bb:8
        f:4 bb:3 eb5:1 eb:4 d:3 c:1 bb4:4 a:3 bb:1 c5:8""",  # Wagner
    "FUNERAL": "bb3:4 bb:3 bb:1 bb:4 db4:3 c:1 c:3 bb3:1 bb:3 a:1 bb:4",  # Chopin
    "RINGTONE": "e5:1 d f#4:2 g# c#5:1 b4 d:2 e b:1 a c#:2 e a:4",  # Tárrega, Gran Vals
    "PUNCHLINE": "g4:3 d:1 d:1 e:3 d:3 r:3 f#:2 r:1 g:4",  # Shave and a Haircut
}
# Our own.
_NEW = {
    "NYAN": 4 * (_SKIP + _SKIP_HOME),
    "PYTHON": 3 * "g4:1 c5:2 c:1 c b4 c e:2 c:1 g4:2 g:1 a:1 b c5 d:1 e f e:1 d c d:1 b4 g "
    + "e5:2 e:1 f:2 f:1 g:2 e:1 c:2 d:1 e:1 d c d:1 c b4 c5:3",
    "BLUES": 2 * _BOOGIE_IN_C
    + _BOOGIE.format("f3", "a3", "c4", "d4", "eb4")
    + _BOOGIE_IN_C
    + _BOOGIE.format("g3", "b3", "d4", "e4", "f4")
    + _BOOGIE_IN_C,
    "FUNK": "e2:2 r:1 e g:2 a r:1 a b:2 d3 e r:2 d b2 a g:1 a g:2 e:4",
    "CHASE": 3 * _RUN + "d5:4 a4 d:8",
    "BADDY": "d3:3 r:3 f:2 r:2 e:3 r:1 bb2:2 a:8",
    "BA_DING": "a5:1 d6:3",
    "WAWAWAWAA": "g3:3 r:1 f#:3 r:1 f:4 r:1 e:8",
    "JUMP_UP": "g4:1 a b d5 g",
    "JUMP_DOWN": "g5:1 d b4 a g",
    "POWER_UP": "d4:1 a d5 f#:2 e:1 a:3",
    "POWER_DOWN": "a5:1 f# d a4:2 f#:1 d:3",
}
TUNES = {name: tuple(notes.split()) for name, notes in (_OLD | _NEW).items()}
