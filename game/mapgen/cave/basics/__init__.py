"""What every phase shares: exact arithmetic, the random stream, pieces, and a floor's plan."""
