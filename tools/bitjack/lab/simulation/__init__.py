"""Plays many rounds at the firmware's own table."""
