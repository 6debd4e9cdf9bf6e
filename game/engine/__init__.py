"""The world, the turn, blows, senses and forecasts. It names no mechanic and no monster."""
