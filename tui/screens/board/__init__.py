"""The screens that show the board: a game, a replay and the guided game, on one base."""
