"""The `speech` module. What is said becomes a caption, and takes about as long as on a board."""

import re

from host_sim.shim.api.audio import Audio
from host_sim.shim.language.values import as_int, as_text

LONGEST_TEXT = 80
USUAL_SPEED = 72
PAUSE_MS = 30

# English spelling, very roughly, in the runtime's phonemes. The longest match wins.
_SPELLING = """a=AE ai=EY ay=EY b=B c=K ch=CH ck=K d=D e=EH ea=IY ee=IY er=ER f=F g=G gh= h=/H i=IH
    j=J k=K l=L ll=L m=M n=N ng=NX o=AA oo=UW ou=AW ow=OW p=P ph=F q=K r=R s=S sh=SH ss=S t=T th=DH
    tt=T u=AH v=V w=W wh=W x=KS y=IY z=Z 0=ZIYROW 1=WAHN 2=TUW 3=THRIY 4=FOHR 5=FAYV 6=SIHKS
    7=SEHVUN 8=EYT 9=NAYN .=. !=. ?=? ,=, ;=. :=. -=-"""
SOUNDS = dict(pair.split("=") for pair in _SPELLING.split()) | {" ": " "}
_LETTERS = re.compile("|".join(map(re.escape, sorted(SOUNDS, key=len, reverse=True))))
_SILENT_E = re.compile(r"(?<=[aeiou][b-df-hj-np-tv-z])e\b")

# What each kind of phoneme lasts at the usual speed, in ms: a fit to the emulated V2.
PHONEME_MS = {
    re.compile("[AEO]Y|[AOU]W"): 150,
    re.compile("[AEIOU][A-Z]"): 105,
    re.compile("[.?,]"): 190,
    re.compile("-"): 85,
    re.compile("/[HX]|[CDSTWZ]H|[DLNRWY]X|[B-DF-HJ-NP-TV-Z]"): 75,
}
_PHONEME = re.compile("|".join(f"({kind.pattern})" for kind in PHONEME_MS))


class Speech:
    def __init__(self, audio: Audio) -> None:
        self._audio = audio

    def translate(self, words: str, /) -> str:
        if len(as_text(words)) > LONGEST_TEXT:
            raise ValueError("text too long")
        spelling = _SILENT_E.sub("", as_text(words).lower())
        return " " + "".join(SOUNDS[letters] for letters in _LETTERS.findall(spelling))

    def say(self, words: str, /, **voice: object) -> None:
        self._speak(self.translate(words), f"“{as_text(words)}”", **voice)

    def pronounce(self, phonemes: str, /, **voice: object) -> None:
        self._speak(as_text(phonemes), f"“{as_text(phonemes).strip()}”", **voice)

    def sing(self, phonemes: str, /, **voice: object) -> None:
        self.pronounce(re.sub(r"#\d+", "", as_text(phonemes)), **voice)

    def _speak(
        self,
        phonemes: str,
        caption: str,
        /,
        *,
        speed: object = USUAL_SPEED,
        pitch: object = 64,
        mouth: object = 128,
        throat: object = 128,
        debug: object = False,
        mode: object = 1,
        volume: object = 4,
        pin: object = None,
    ) -> None:
        for setting in (pitch, mouth, throat):
            as_int(setting)
        lengths = list(PHONEME_MS.values())
        ms = sum(lengths[(found.lastindex or 1) - 1] for found in _PHONEME.finditer(phonemes))
        slowness = (as_int(speed) % 256 or 256) / USUAL_SPEED
        self._audio._speak(PAUSE_MS + ms * slowness, caption)
