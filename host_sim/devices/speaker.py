"""The speaker, or a buzzer on pin 0."""

from collections import deque

UNREAD_CAPTIONS = 1000


class Speaker:
    """The note that is sounding. Nothing is played on the host."""

    def __init__(self) -> None:
        self.hz = 0
        self.notes_started = 0
        self.caption = ""  # what is being said or played, if it has words or a name
        self._unread: deque[str] = deque(maxlen=UNREAD_CAPTIONS)

    def play(self, hz: int, caption: str = "") -> None:
        """Sound `hz` from now on; 0 is silence."""
        if hz and hz != self.hz:
            self.notes_started += 1
        self.hz, self.caption = hz, caption
        if caption:
            self._unread.append(caption)

    def take_captions(self) -> list[str]:
        """Those of the sounds that have begun since the last call."""
        captions = list(self._unread)
        self._unread.clear()
        return captions
