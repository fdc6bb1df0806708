"""For those who work on the project: none of it is installed. Run each with `python -m`."""
