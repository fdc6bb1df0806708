"""What fills the terminal, one screen a file. To open another, a screen posts one of `routes`."""
