"""Resolves an answer's `[n]` to a place in a document, and compares the answer with what stands there."""
