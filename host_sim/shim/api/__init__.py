"""The modules that a micro:bit program imports, such as `microbit`, `music` and `radio`."""
