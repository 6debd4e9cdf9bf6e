"""Queries: from text to a tree, and from the tree to a function of a seed."""
