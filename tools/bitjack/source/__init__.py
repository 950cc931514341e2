"""The firmware as a computer sees it: its source, its art, its cards, rules and settings."""
