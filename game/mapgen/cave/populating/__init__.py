"""Placing exits, treasures, creatures and gates in the pieces that were laid."""
