"""The plain pad: any other game, kept by rounds."""
