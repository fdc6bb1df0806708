"""What the game says, in the language of whoever reads it."""
