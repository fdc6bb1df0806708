"""The table: who sits where, the order of events, saves and sockets. Not a public interface."""
