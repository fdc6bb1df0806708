"""Everything in the network layer that touches a socket, a file, a thread or the clock."""
