"""Hosting, playing and watching without a screen."""
