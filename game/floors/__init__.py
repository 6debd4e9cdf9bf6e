"""From a seed and a depth to a populated floor."""
