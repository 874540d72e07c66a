"""The score sheet, which is laid out and painted in one way for the screen, for paper and for a picture."""
