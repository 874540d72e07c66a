"""The parts of the table, each drawn from one part of the state. None knows which game it is."""
