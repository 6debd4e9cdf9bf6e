"""The seed lab: metrics, queries, search, statistics and checks."""
