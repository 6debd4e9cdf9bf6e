"""How hard each piece and seam is to reach: the way from the start, and the creatures along it."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from game.mapgen.cave.building.site import UNREACHED, Mouth
from game.mapgen.cave.cave import Cave

# An offer is one number: a score, then the mouth and the link that it comes by. The least offer is
# then also the first among equal scores, in order of piece, connector and link.
_LINK_BITS: Final = 6
_MOUTH_BITS: Final = 20
_NO_OFFER: Final = UNREACHED << (_MOUTH_BITS + _LINK_BITS)


def score(cave: Cave) -> None:
    """Score every piece and seam from nothing, by Dijkstra's method."""
    for piece in cave.pieces:
        piece.score = UNREACHED
    for mouth in cave.mouths:
        mouth.score, mouth.offer = UNREACHED, _NO_OFFER
    start = cave.pieces[0]
    start.score = start.threat
    for number in range(start.shape.degree):
        _reach(cave, cave.mouths[number], start.threat + 1 + cave.mouths[number].toll)
    offers = vec[i64](capacity=56)
    for number in range(start.shape.degree):
        offers = _offer_from(cave, cave.across(cave.mouths[number]), offers)
    taken: i64 = 0
    while taken < len(offers):
        # Carry the least of those that are left to their front, and leave it behind.
        offer = offers[taken]
        taken += 1
        for index in range(taken, len(offers)):
            offers[index], offer = max(offer, offers[index]), min(offer, offers[index])
        near = cave.mouths[offer >> _LINK_BITS & ((1 << _MOUTH_BITS) - 1)]
        far = cave.mouths[near.piece.first + near.connector.links[offer & ((1 << _LINK_BITS) - 1)].far]
        if far.score == UNREACHED:
            _reach(cave, far, offer >> (_MOUTH_BITS + _LINK_BITS))
            if far.piece.shape.degree > 2:  # Otherwise its one link leads back to `near`.
                offers = _offer_from(cave, far, offers)
            offers = _offer_from(cave, cave.across(far), offers)


def _reach(cave: Cave, mouth: Mouth, value: i64) -> None:
    """Score a seam from the piece of `mouth`, and with it the piece on the other side."""
    beyond = cave.across(mouth)
    mouth.score = beyond.score = value
    beyond.piece.score = min(beyond.piece.score, value + beyond.piece.threat)


def _offer_from(cave: Cave, mouth: Mouth, offers: vec[i64]) -> vec[i64]:
    links, first, threat = mouth.connector.links, mouth.piece.first, mouth.piece.threat
    for index in range(len(links)):
        number = first + links[index].far
        if cave.mouths[number].score == UNREACHED:
            far = cave.mouths[number]
            value = mouth.score + links[index].cost + far.toll + threat * i64(links[index].guarded)
            offer = (value << _MOUTH_BITS | mouth.number) << _LINK_BITS | index
            if offer < far.offer:
                far.offer = offer
                offers = append(offers, offer)
    return offers
