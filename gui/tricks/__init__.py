"""The page for a game of tricks."""
