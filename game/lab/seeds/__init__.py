"""Seeds as people write them: ranges, lists, hex, and Pikmin 2's order."""
