"""Which things are connected so far."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64


@final
class Groups:
    """Disjoint sets of the numbers below `count`."""

    def __init__(self, count: i64) -> None:
        self._parent = vec[i64](range(count))

    def merge(self, a: i64, b: i64) -> bool:
        """Put two members in one group. Return False if they were in one already."""
        a, b = self._leader(a), self._leader(b)
        if a < b:
            self._parent[b] = a
        else:
            self._parent[a] = b
        return a != b

    def _leader(self, member: i64) -> i64:
        parent = self._parent
        while parent[member] != member:
            parent[member] = parent[parent[member]]  # Halve the path for the next search.
            member = parent[member]
        return member
