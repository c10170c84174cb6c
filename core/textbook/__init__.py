"""The course reading: what the lectures teach, written plainly. docs/reading.md gives the order."""
