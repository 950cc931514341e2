"""The files that a flash carries from one program to the next, byte for byte."""

BANKROLL_FILES = ("save0", "save1")  # firmware/device/store.py writes these
SCORE_FILES = ("best0", "best1")  # and the kit's scores.py these
SAVE_FILES = BANKROLL_FILES + SCORE_FILES
