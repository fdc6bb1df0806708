"""Lets tools follow the relative imports between core, net and tui. It is not shipped."""
