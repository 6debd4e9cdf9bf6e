"""Positions, terrain, the step rule, random streams and errors."""
