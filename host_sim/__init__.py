"""A micro:bit on your computer. It knows nothing of blackjack."""
