"""An oracle: layout and scores by the rules as they are worded, with no grid, leap or memory of a search."""

from dataclasses import dataclass, field
from itertools import product

import numpy as np

N, E, S, W = range(4)
CAP, ROOM, CORRIDOR = range(3)
STEP = ((0, -1), (1, 0), (0, 1), (-1, 0))
# For a sideways distance of -1, 0 and 1: the exit, and the sides of a target for which it is taken.
NEARLY_IN_LINE = {
    N: ((W, (S, W)), (W, (N, W)), (E, (E, S))),
    E: ((N, (N, W)), (N, (N, E)), (S, (S, W))),
    S: ((W, (N, W)), (W, (S, W)), (E, (N, E))),
    W: ((N, (N, E)), (N, (N, W)), (S, (E, S))),
}


@dataclass(eq=False)
class Shape:
    name: str
    kind: int
    turns: int
    w: int
    h: int
    doors: list
    start: bool


@dataclass(eq=False)
class Piece:
    shape: Shape
    x: int
    z: int
    marked: set = field(default_factory=set)

    def __post_init__(self):
        x, z, w, h = self.x, self.z, self.shape.w, self.shape.h
        self.cells = set(product(range(x, x + w), range(z, z + h)))
        self.doors = [
            (*((x + o, z), (x + w, z + o), (x + o, z + h), (x, z + o))[side], side)
            for side, o in self.shape.doors
        ]


def partner(door):
    return door[0], door[1], (door[2] + 2) % 4


def front(door):
    return door[0] - (door[2] == W), door[1] - (door[2] == N)


def turned(piece, r):
    w, h = piece.width, piece.height
    doors = []
    for c in piece.connectors:
        flipped = r in ((2, 3) if c.side in (N, S) else (1, 2))
        offset = (w if c.side in (N, S) else h) - 1 - c.offset if flipped else c.offset
        doors.append(((c.side + r) % 4, offset))
    start = any(spot.group == 7 for spot in piece.spots)
    return Shape(piece.name, piece.kind, r, *((h, w) if r % 2 else (w, h)), doors, start)


def wanted_exit(side, dx, dz, t):
    level = (dz > -2, dx == 0, dz == 0, dx > -2)[side]
    if level:
        return (E if dx >= 0 else W, S if dz > 0 else N, E if dx > 0 else W, S if dz > 0 else N)[side]
    s = dx if side in (N, S) else dz
    if abs(s) > 1:
        return ((W, E) if side in (N, S) else (N, S))[s > 1]
    way, sides = NEARLY_IN_LINE[side][s + 1]
    return way if t in sides else side


class Layout:
    """For a plan without creatures. `pieces` is None if the cave cannot be finished, or is `too_long`."""

    def __init__(self, plan, seed):
        self.plan, self.state, self.placed, self.open = plan, seed, [], {}
        self.xs, self.zs = {0}, {0}
        pieces, i = list(plan.pieces), 0
        while i < len(pieces):
            sizes = [(p.width * p.height, len(p.connectors)) for p in pieces[i:]]
            if min(sizes) < sizes[0]:
                pieces.append(pieces.pop(i))
            else:
                i += 1
        self.most = max(len(p.connectors) for p in pieces)
        self.queues = [
            [turned(p, r) for p in pieces if p.kind == kind for r in range(4)] for kind in range(3)
        ]
        for queue in self.queues:
            self.churn(queue)
        self.place(Piece(next(shape for shape in self.queues[ROOM] if shape.start), 0, 0))
        self.pieces, self.too_long = None, False
        if self.run():
            left, top = min(p.x for p in self.placed), min(p.z for p in self.placed)
            self.pieces = [[p.shape.name, p.x - left, p.z - top, p.shape.turns] for p in self.placed]

    def run(self):
        marked = False
        for _ in range(120):
            if not self.open:
                break
            if sum(p.shape.kind == ROOM for p in self.placed) < self.plan.rooms:
                self.grow()
            else:
                if not marked:
                    self.mark()
                    marked = True
                if not self.hallway() and not self.close():
                    return False
            if not self.open:
                self.open_alcove()
        if self.open:
            self.too_long = True
            return False
        self.merge()
        return True

    def below(self, n):
        self.state = (self.state * 0x41C64E6D + 0x3039) % 2**32
        return (self.state >> 16 & 0x7FFF) * n >> 15

    def chance(self, p):
        return self.below(32768) / 32768 < float(np.float32(p))

    def churn(self, items):
        for _ in items[:]:
            items.append(items.pop(self.below(len(items))))
        return items

    def swap(self, items):
        for i in range(len(items)):
            j = self.below(len(items))
            items[i], items[j] = items[j], items[i]
        return items

    def survey(self):
        self.owner = {door: piece for piece in self.placed for door in piece.doors}
        self.open = {door: piece for door, piece in self.owner.items() if partner(door) not in self.owner}
        self.taken = set().union(*(piece.cells for piece in self.placed))

    def place(self, piece):
        self.placed.append(piece)
        self.survey()
        self.xs |= {piece.x, piece.x + piece.shape.w}
        self.zs |= {piece.z, piece.z + piece.shape.h}
        queue = self.queues[piece.shape.kind]
        if piece.shape.kind != ROOM:
            self.churn(queue)
            return
        used = [p.shape.name for p in self.placed if p.shape.kind == ROOM]
        names = list(dict.fromkeys(used))
        for i in range(len(names)):
            for j in range(i + 1, len(names)):
                if used.count(names[i]) > used.count(names[j]):
                    names[i], names[j] = names[j], names[i]
        for name in names:
            own = [shape for shape in queue if shape.name == name]
            queue[:] = [shape for shape in queue if shape.name != name] + self.churn(own)

    def remove(self, *pieces):
        self.placed = [piece for piece in self.placed if piece not in pieces]
        self.survey()

    def attach(self, shape, index, door):
        if shape.doors[index][0] != partner(door)[2]:
            return False
        x, z, _ = Piece(shape, 0, 0).doors[index]
        piece = Piece(shape, door[0] - x, door[1] - z)
        fits = (
            not piece.cells & self.taken
            and all(partner(d) in self.open or front(d) not in self.taken for d in piece.doors)
            and all(partner(d) in piece.doors or front(d) not in piece.cells for d in self.open)
        )
        if fits:
            self.place(piece)
        return fits

    def attempt(self, shapes, door):
        return any(self.attach(s, i, door) for s in shapes for i in self.swap(list(range(len(s.doors)))))

    def grow(self):
        door = list(self.open)[self.below(len(self.open))]
        wide = max(max(self.xs) - min(self.xs), max(self.zs) - min(self.zs)) >= 36
        p = 0 if wide else self.plan.corridor_chance * (2 if self.open[door].shape.kind == ROOM else 1)
        for kind in (CORRIDOR, ROOM, CAP) if self.chance(p) else (ROOM, CORRIDOR, CAP):
            if kind == CORRIDOR:
                order = list(range(1, self.most + 1))
                order = (
                    order[::-1] if len(self.open) < 4 else order if len(self.open) > 9 else self.swap(order)
                )
                self.queues[kind].sort(key=lambda shape, order=order: order.index(len(shape.doors)))
            if self.attempt(self.queues[kind], door):
                return

    def mark(self):
        marks = 0
        for door, piece in self.open.items():
            if marks < 16 and self.chance(self.plan.cap_chance):
                piece.marked.add(door)
                marks += 1

    def hallway(self):
        cells = self.swap([s for s in self.queues[CORRIDOR] if s.w == s.h == 1 and len(s.doors) == 2])
        for door, piece in self.open.items():
            x, z, side = door
            seen = [(o[0] - x, o[1] - z, o[2]) for o, owner in self.open.items() if owner is not piece]
            seen = [(dx, dz, t) for dx, dz, t in seen if not (dz > 0, dx < 0, dz < 0, dx > 0)[side]]
            seen = [(dx, dz, t) for dx, dz, t in seen if abs(dx) < 10 and abs(dz) < 10]
            if door in piece.marked or not seen:
                continue
            target = min(seen, key=lambda o: abs(o[0]) + abs(o[1]))
            for way, shape in product((wanted_exit(side, *target), side), cells):
                sides = {d[0] for d in shape.doors}
                if sides == {(side + 2) % 4, way} and any(self.attach(shape, i, door) for i in (0, 1)):
                    return True
        return False

    def close(self):
        return any(
            self.attempt([shape for shape in self.queues[kind] if len(shape.doors) == n], door)
            for door, kind, n in product(self.open, (CAP, CORRIDOR, ROOM), range(1, self.most + 1))
        )

    def straights(self, h):
        queue = self.queues[CORRIDOR]
        return [s.name for s in queue if [d[0] for d in s.doors] == [N, S] and (s.w, s.h) == (1, h)]

    def attach_straight(self, names, side, door):
        name = names[self.below(len(names))]
        self.attach(
            next(s for s in self.queues[CORRIDOR] if s.name == name and s.doors[0][0] == side), 0, door
        )

    def open_alcove(self):
        shorts = self.straights(1)
        for cap, corridor in product(self.placed, repeat=2):
            if shorts and cap.shape.kind == CAP and corridor.shape.kind == CORRIDOR:
                side = cap.doors[0][2]
                if (cap.x - STEP[side][0], cap.z - STEP[side][1]) == (corridor.x, corridor.z):
                    self.remove(cap, corridor)
                    self.attach_straight(shorts, side, partner(cap.doors[0]))
                    return

    def merge(self):
        shorts, longs = self.straights(1), self.straights(2)
        while longs:
            joints = [(m, d, self.owner[partner(d)]) for m in self.placed for d in m.doors]
            joints = [(m, d, o) for m, d, o in joints if m.shape.name in shorts and o.shape.name in shorts]
            if not joints:
                return
            m, door, o = joints[0]
            (far,) = set((m if m.x > o.x or m.z < o.z else o).doors) - {door, partner(door)}
            self.remove(m, o)
            self.attach_straight(longs, N if m.x == o.x else E, partner(far))


def scores(cave):
    """Return the score of each piece of a finished cave, and of each mouth."""
    threat = [0] * len(cave.pieces)
    toll = [0] * len(cave.mouths)
    for creature in cave.creatures:
        threat[creature.piece.index] += {0: 2, 1: 10}.get(creature.group, 0)
        if creature.group == 5:
            toll[creature.mouth] = toll[cave.mouths[creature.mouth].meets] = 5
    pieces, seams = [threat[0]] + [2**31 - 1] * (len(threat) - 1), {}

    def reach(number, score):
        other = cave.mouths[cave.mouths[number].meets]
        seams[number] = seams[other.number] = score
        pieces[other.piece.index] = min(pieces[other.piece.index], score + threat[other.piece.index])

    for number in range(cave.pieces[0].shape.degree):
        reach(number, threat[0] + 1 + toll[number])
    while ways := [
        (far, seams[m.number] + int(link.distance) // 10 + threat[m.piece.index] * link.guarded + toll[far])
        for m in cave.mouths
        if m.number in seams
        for link in m.connector.links
        if (far := m.piece.first + link.far) not in seams
    ]:
        reach(*min(ways, key=lambda way: way[1]))
    return pieces, [seams.get(number, 2**31 - 1) for number in range(len(toll))]
