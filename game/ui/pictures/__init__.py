"""Whole maps as coloured text, PNG and HTML."""
