"""How hard each piece and seam is to reach: the way from the start, and the creatures along it."""

from librt.vecs import append, vec
from mypy_extensions import i64

from game.mapgen.cave.building.site import UNREACHED
from game.mapgen.cave.cave import Cave


def score(cave: Cave) -> None:
    """Score every piece and seam from nothing.

    A seam waits its turn again whenever a better way to it is found. That ends with the same scores as
    Dijkstra's method, and a cave has too few loops for keeping the seams in order to pay.
    """
    mouths, start = cave.mouths, cave.pieces[0]
    for piece in cave.pieces:
        piece.score = UNREACHED
    for mouth in mouths:
        mouth.score = UNREACHED
    start.score = start.threat
    waiting = vec[i64](capacity=56)  # The mouths from which a piece is to be crossed.
    for number in range(start.shape.degree):
        mouth = mouths[number]
        mouth.score = mouths[mouth.meets].score = start.threat + 1 + mouth.toll
        waiting = append(waiting, mouth.meets)
    taken: i64 = 0
    while taken < len(waiting):
        near = mouths[waiting[taken]]
        taken += 1
        piece = near.piece
        piece.score = min(piece.score, near.score + piece.threat)
        for link in near.connector.links:
            number = piece.first + link.far
            value = near.score + link.cost + mouths[number].toll + piece.threat * i64(link.guarded)
            if value < mouths[number].score:
                beyond = mouths[number].meets
                mouths[number].score = mouths[beyond].score = value
                waiting = append(waiting, beyond)
                if piece.shape.has_detours:
                    waiting = append(waiting, number)
