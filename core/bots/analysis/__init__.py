"""The coach: hints, verdicts, and the analysis of a whole game."""
