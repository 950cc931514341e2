"""Examine a plugged-in micro:bit, without changing any of its files."""
