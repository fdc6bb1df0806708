"""The evaluation: how many turns a seat still needs, by the network or by a heuristic."""
