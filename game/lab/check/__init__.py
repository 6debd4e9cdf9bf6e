"""Finding the seeds that break a promise, and making such a failure small."""
