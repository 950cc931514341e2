"""Short tunes on the speaker. They play by themselves, so the game never waits for one."""

import music

import save_fields
from settings import MUTE

# Each is notes and their lengths, in ticks of 20 ms.
CLICK = "a6:1"
CARD = "c4:1"
CHIP = "e6:1 b6:2"
SHUFFLE = "c4:1 e c f c g c a c b c c5"
WIN = "c5:4 e g c6:8"
PUSH = "g4:4 r:2 g:4"
LOSE = "e4:6 c:10"
BUST = "g4:3 f# f e:8"
MISTAKE = "c#4:4 r:2 c#:6"
BLACKJACK = "c5:4 e g c6 r:2 g5:4 c6 e g:14"
FANFARE = "g4:5 c5 e g:10 e:5 g:10 c6:18"


def is_on() -> bool:
    return not MUTE and not save_fields.get(save_fields.QUIET)


def play(tune: str) -> None:
    if is_on():
        music.set_tempo(ticks=10, bpm=300)
        # The type stubs ask for a tuple, but a V2 frees a tuple while it is playing, and crashes.
        music.play(tune.split(), wait=False)  # type: ignore[arg-type]
