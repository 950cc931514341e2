"""Follow a board's serial log. Nothing here ever writes to the board."""
