"""The page for a game of Phase 10."""
