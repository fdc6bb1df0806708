"""`istanbul arena`: matches between bots."""
