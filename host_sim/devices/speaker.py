"""The speaker, or a buzzer on pin 0."""


class Speaker:
    """The note that is sounding. Nothing is played on the host."""

    def __init__(self) -> None:
        self.hz = 0
        self.notes_started = 0
        self.changed_ms = 0.0
        self.caption = ""  # what is being said or played, if it has words or a name

    def play(self, hz: int, now_ms: float) -> None:
        """Sound `hz` from now on; 0 is silence."""
        if hz == self.hz:
            return
        if hz:
            self.notes_started += 1
        self.hz = hz
        self.changed_ms = now_ms
