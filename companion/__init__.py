"""One sitting: a game, its store, a source and a tracker. It knows neither Qt nor HTTP."""
