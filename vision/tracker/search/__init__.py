"""The search: a beam of hypotheses, carried from each observation to the next."""
