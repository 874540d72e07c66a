"""The page for a game of Hearts."""
