"""The kinds of monster, item, hero and floor, read and checked from the assets."""
