"""Simulated boards in a terminal. Start with `app.show`."""
