"""Searching and reading the web, with guards on where a request may go."""
