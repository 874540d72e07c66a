"""The parts of the set-up page: the players, the rules and the camera."""
