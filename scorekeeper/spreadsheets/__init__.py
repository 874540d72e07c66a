"""Score sheets as people keep them in spreadsheets: read into games, and written from them."""
