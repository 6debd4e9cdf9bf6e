"""Drawing a floor: shared by play, watch and replays."""
