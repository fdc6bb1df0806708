"""A guest's own process: the usual application, on a pair of pipes to the host's."""
