"""MicroPython that starts a program on a board. The computer never runs these files.

launcher.py fills in their constants, shrinks them, and stores them as `main.py` and `~start`.
"""
