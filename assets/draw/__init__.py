"""Draws all of flipbook's art. Run `python3 -m assets.draw` from the top folder."""
