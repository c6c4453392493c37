"""What the window shows, kept apart from the widgets that show it."""
