"""Words the state that clients draw, with an action for all that may be done. No view changes a game."""
