"""Small scenes that teach the outliner where whole cards lie, and the command that measures it."""
