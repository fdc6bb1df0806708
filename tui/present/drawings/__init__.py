"""Everything that is drawn, as lines of styled text."""
