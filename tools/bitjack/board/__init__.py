"""A real micro:bit on a USB cable: finding it, flashing it, examining it and following its log."""
