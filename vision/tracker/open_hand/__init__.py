"""Follows a hand that is laid out face up, as a dummy is, and shows the search an ordinary deal."""
