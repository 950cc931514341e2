import audio
import log
import neopixel
from microbit import Sound, pin1
from report import check, refusal

strip = neopixel.NeoPixel(pin1, 12)
strip.fill((1, 2, 3))
strip[1] = (255, 128, 0)
strip.show()
check("pixels", lambda: (len(strip), strip[0], strip[1], strip[-1]))
check("past the end", lambda: strip[12])

effect = audio.SoundEffect(duration=200, vol_end=9, fx=audio.SoundEffect.FX_WARBLE)
print("effect:", effect, repr(effect.copy()), Sound.HAPPY)
refusal("too loud", lambda: audio.SoundEffect(vol_start=256))
audio.play(effect, wait=False)
check("playing", audio.is_playing)
frame = audio.AudioFrame()
frame.copyfrom(b"\x00\x90\xff")
check("mixed", lambda: [(frame + frame)[n] for n in range(4)])
check("scaled", lambda: [(frame * 0.5)[n] for n in range(4)])
refusal("outside the frame", lambda: frame[32])

log.set_labels("gone", timestamp=None)
log.add(gone=1)
log.delete()
log.set_mirroring(True)
log.set_labels("note: ", "n", timestamp=None)
log.add({"note: ": "one: =1,2", "n": 0.5})
log.add({"note: ": "=two: ", "more": -3})
refusal("not text", lambda: log.add(n=None))
