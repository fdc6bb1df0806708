"""Builds the core for other systems, and runs on this Linux machine whatever can be run."""
