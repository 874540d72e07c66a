"""Hearts: its rules, its terms and its scoring."""
