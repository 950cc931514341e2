"""Check a serial log against the firmware's own rules.

log_check runs every check on one log. checker groups the player's events into rounds, and referee
plays each again. ride and autoplay follow the rounds with chips of their own. remarks puts what is
found into words, and classroom pools several logs.
"""
