"""From the search's hypotheses to a result: the plays, the chance of the score, what is proved, and what to ask."""
