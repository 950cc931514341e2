"""Measures the game and its tools. docs/internals/measurements.md gives the methods."""
