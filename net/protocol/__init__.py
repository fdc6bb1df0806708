"""What tables say to each other, and the values that they say it with. It does no I/O."""
