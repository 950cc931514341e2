"""Turns the readable firmware into a hex file."""
