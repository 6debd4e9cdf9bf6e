"""A generator at work, step by step."""
