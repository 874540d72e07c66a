"""Rendered cards, scenes and games with their truth, and the measurements made on them."""
