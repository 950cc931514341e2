"""The `bitjack` command, and everything behind it that runs on a computer."""
