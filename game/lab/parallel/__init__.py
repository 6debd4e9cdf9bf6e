"""Running batches of seeds: in this process, in several, or on a cluster."""
