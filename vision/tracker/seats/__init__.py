"""Where each player sits, as a belief that is learnt from the play."""
