"""The model: how likely each observation is, given what the table is doing."""
