"""What every trick-taking game shares: plays into tricks, the referee, corrections and notation."""
