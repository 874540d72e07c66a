"""Words a sitting as the state that clients draw. Nothing here changes a game."""
