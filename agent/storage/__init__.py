"""What outlasts a run: history, settings and keys."""
