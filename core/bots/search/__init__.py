"""The search: the ways through one turn, and then several turns ahead."""
