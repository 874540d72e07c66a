"""Runs the table for every screen: the game, its store, the camera and the tracker. It knows neither Qt nor HTTP."""
