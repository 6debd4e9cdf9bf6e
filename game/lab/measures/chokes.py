"""Choke points: the tiles that would cut a map in two, by Hopcroft and Tarjan's method."""

import numpy as np
from librt.vecs import append, pop, vec
from mypy_extensions import i64, u8

from game.core.terrain import Mask


def count_chokes(walkable: Mask) -> int:
    rimmed = np.zeros((walkable.shape[0] + 2, walkable.shape[1] + 2), dtype=np.uint8)
    rimmed[1:-1, 1:-1] = walkable
    return _count(vec[u8](rimmed.tobytes()), rimmed.shape[1])


def _count(open_: vec[u8], width: i64) -> int:
    """Go depth first. A tile is a choke if some branch below it leads back to nothing above it."""
    steps = vec[i64]([-width, 1, width, -1])
    depth = vec[i64]([0] * len(open_))  # From 1; 0 is not yet seen.
    back = vec[i64]([0] * len(open_))  # The least depth that a tile's branch touches.
    tried = vec[u8](bytes(len(open_)))
    branches = vec[u8](bytes(len(open_)))  # Those that only this tile joins to the rest.
    path = vec[i64]()
    count = 0
    for root in range(len(open_)):
        if open_[root] and not depth[root]:
            depth[root] = back[root] = 1
            path = append(path, root)
        while len(path):
            tile = path[len(path) - 1]
            if tried[tile] < 4:
                beside = tile + steps[i64(tried[tile])]
                tried[tile] += 1
                if depth[beside]:
                    back[tile] = min(back[tile], depth[beside])
                elif open_[beside]:
                    depth[beside] = back[beside] = depth[tile] + 1
                    path = append(path, beside)
                continue
            path = pop(path)[0]
            if len(path):
                parent = path[len(path) - 1]
                back[parent] = min(back[parent], back[tile])
                if back[tile] >= depth[parent]:
                    branches[parent] += 1
            if i64(branches[tile]) > (1 if tile == root else 0):  # The root's first branch is the rest.
                count += 1
    return count
