"""The parts of the nRF51822 and nRF52833 that MicroPython uses, named as in Nordic's manuals."""
