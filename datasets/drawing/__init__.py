"""Draws card faces, and what light and a camera do to them."""
