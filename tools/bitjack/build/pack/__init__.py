"""Stores those pieces where a board can load them: in its files, its spare flash or one script."""
