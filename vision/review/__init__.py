"""From photographs of a hand to its plays, or to its points."""
