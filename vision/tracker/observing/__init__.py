"""Turns frames into the records that the tracker weighs: landings, unread cards, gathers, second looks and gaps."""
