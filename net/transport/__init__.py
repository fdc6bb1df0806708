"""ZeroMQ and discovery."""
