"""The club book: what the finished games in this user's saves add up to."""
