"""The game table: a `Scene` is drawn as lines, and each part shows its lines on a canvas."""
