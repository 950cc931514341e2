"""Strategy charts, and their files."""
