"""The rules that content names: a small class each. A class is found by its name alone."""
