"""Monsters reading their boards, turn by turn: in a scene, on a whole floor, or in a replay."""
