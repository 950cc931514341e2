"""Links a program's modules, checks them, and shrinks them to pieces of text for one board."""
