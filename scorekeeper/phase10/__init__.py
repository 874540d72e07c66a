"""Phase 10: its score pad, its phase checker and its notation."""
