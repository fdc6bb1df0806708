"""The pages about a table and its people: the lobby, chat, its menu and the result."""
