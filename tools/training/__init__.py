"""Trains the bots' network."""
