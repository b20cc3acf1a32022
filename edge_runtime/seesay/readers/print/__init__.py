"""Print: lines are found, turned upright and recognised. docs/reading.md has the rules."""
