"""The parts that screens are made of. They show what `present` has drawn."""
