"""Follow a board's serial log."""
