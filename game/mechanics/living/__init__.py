"""A floor that goes about its business: errands, alarms, locks, and what a run finds out about them."""
