"""The serial log: its lines and events, captions for a game in play, and `replay`."""
