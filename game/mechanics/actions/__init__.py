"""What the hero can do."""
