"""What `bitjack play` and `bitjack run` share: programs on simulated boards."""
