"""The hero's abilities: the slots that hold them, and what they do to minds and bodies."""
