"""Reading, searching and citing files."""
