"""A floor's plan from a kit, in which each piece is a drawing."""
