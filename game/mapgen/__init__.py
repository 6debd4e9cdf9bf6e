"""Layouts, the three generators and map files."""
