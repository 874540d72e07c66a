"""A deal once it is over: who held what, the verdict, other lines of play, and the tricks that were to be had."""
