"""Check a serial log against the firmware's own rules.

log_check gives each event to three checkers: checker for the player's rounds, ride, and autoplay.
The first two have referee play each round again. What they find is declared in findings, added up
in totals, and put into words in remarks. report shows one log, and classroom pools several.
"""
