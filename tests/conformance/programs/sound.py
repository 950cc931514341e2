import music
from report import check, timed

check("tempo", music.get_tempo)
timed("a note", lambda: music.play("c4:1"))
timed("lengths carry over", lambda: music.play(["c5:1", "r", "e"]))
timed("a pitch", lambda: music.pitch(440, 100))
check("a negative pitch", lambda: music.pitch(-5, 20))
timed("an endless pitch", lambda: music.pitch(440))
timed("in the background", lambda: music.play(["c", "d"], wait=False))
music.stop()
music.set_tempo(bpm=300)
timed("faster", lambda: music.play(["a:2", "bb"]))
check("a number for a tune", lambda: music.play(5))
