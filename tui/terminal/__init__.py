"""What a terminal can show and what it sends, on this machine or a guest's. No Textual."""
