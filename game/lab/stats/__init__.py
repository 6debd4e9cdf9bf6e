"""How metrics are spread over many seeds, and what a change of setting does to them."""
