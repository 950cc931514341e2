"""Measures the built game on the emulated boards. docs/measurements.md gives the methods."""
