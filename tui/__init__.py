"""The screens and the command line. Not a public interface."""
