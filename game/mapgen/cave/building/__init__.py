"""Laying pieces door to door: grow, then hallways, then finish."""
