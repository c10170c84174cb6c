"""Reading, playing and marking lessons."""
