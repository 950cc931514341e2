"""Check a serial log against the firmware's own rules.

checker groups the events into rounds, and referee plays each round again.
ride and autoplay follow the rounds with chips of their own, and classroom compares several logs.
"""
