"""Put a hex on a micro:bit, keep its saved game, and check that it took."""
