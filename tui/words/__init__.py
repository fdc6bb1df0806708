"""What the game says, in the language of whoever reads it. Nothing here knows Textual."""
