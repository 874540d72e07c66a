"""The board after the hand, as the window draws it. companion/board.py says what there is to draw."""
