"""Who is ahead over many games."""
