"""The waypoints of a finished cave, and the paths along which things are carried."""
