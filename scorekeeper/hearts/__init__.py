"""Hearts: its rules, its referee, its ledger and its notation."""
