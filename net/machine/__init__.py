"""The state machines, which the simulation runs as players do: no socket, file or clock."""
