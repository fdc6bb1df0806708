"""Textual's way to a terminal. Its own drivers trust the terminal and the environment too far."""
