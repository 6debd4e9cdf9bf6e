from collections import Counter

import pytest

from game.core.rng import Rng, stream

pytestmark = pytest.mark.golden


def test_words_are_sfc32():
    a, b, c, count = state = (0xDEADBEEF, 0xFFFFFFFF, 0x12345678, 0xFFFFFFF0)
    rng = Rng(*state)
    for _ in range(1000):
        result = (a + b + count) % 2**32
        rotated = (c << 21 | c >> 11) % 2**32
        a, b, c, count = b ^ b >> 9, c * 9 % 2**32, (rotated + result) % 2**32, (count + 1) % 2**32
        assert rng.word() == result


def test_a_stream_never_changes():
    assert [stream(90210, "maze", depth).word() for depth in (0, 1)] == [3887604710, 557631964]


def test_seed_purpose_and_depth_each_give_another_stream():
    words = {
        stream(seed, purpose, depth).word() for seed in range(30) for purpose in "ab" for depth in range(5)
    }
    assert len(words) == 300


def test_a_stream_goes_on_from_its_state():
    rng = stream(1, "test")
    copy = Rng(*rng.state())
    assert [rng.word() for _ in range(5)] == [copy.word() for _ in range(5)]


def test_draws_are_even():
    rng = stream(2, "test")

    def shuffled():
        items = [1, 2, 3]
        rng.shuffle(items)
        return tuple(items)

    for draw, shares in [
        (lambda: rng.between(-1, 1), {-1: 1 / 3, 0: 1 / 3, 1: 1 / 3}),
        (lambda: rng.chance(0.25), {True: 0.25, False: 0.75}),
        (lambda: rng.weighted([1, 0, 3]), {0: 0.25, 2: 0.75}),
        (lambda: rng.pick(["a", "b"]), {"a": 0.5, "b": 0.5}),
        (lambda: shuffled()[:2], {(a, b): 1 / 6 for a in (1, 2, 3) for b in (1, 2, 3) if a != b}),
    ]:
        counts = Counter(draw() for _ in range(4000))
        assert {key: count / 4000 for key, count in counts.items()} == pytest.approx(shares, abs=0.025)
