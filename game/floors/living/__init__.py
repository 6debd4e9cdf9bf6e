"""What makes a floor live: its vault, the sites of its works, and those who run errands between them."""
