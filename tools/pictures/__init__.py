"""Makes the manual's pictures."""
