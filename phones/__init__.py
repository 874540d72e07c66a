"""The same sitting for a browser: a small server and its pages."""
