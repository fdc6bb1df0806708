"""What the search can tell a player: hints and reviews."""
