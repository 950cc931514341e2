"""The lab's results as text, CSV and pictures."""
