"""The Qt window. It shows games and passes on clicks; it holds no rule and reads no picture."""
