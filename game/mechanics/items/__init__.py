"""What items, abilities and weapons do."""
