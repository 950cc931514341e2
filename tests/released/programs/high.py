"""Keeps two high scores, and says what it found."""

import kit
import scores

print("kit", scores.best("poker"), scores.best("my game"))
kit.ask("play")
scores.best("poker", 35)
scores.best("my game", 7)
scores.best("my game", 12)
kit.ask("end")
