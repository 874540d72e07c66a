"""The front door: the command line, and the companion that joins a source, a tracker and a game."""
