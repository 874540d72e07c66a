"""The same table for a browser: a small server and its pages."""
