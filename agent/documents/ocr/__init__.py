"""Reads the text in a picture of a page: `detection` finds lines, `recognition` spells them, `page` orders them."""
