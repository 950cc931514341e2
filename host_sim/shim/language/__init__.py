"""Where MicroPython differs from CPython: its syntax, built-ins and error messages."""
