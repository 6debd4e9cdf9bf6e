import pytest

from game.lab.query.study import Study
from game.lab.recipe import Recipe


@pytest.fixture
def value():
    """The value of a query or a metric on one seed."""

    def value(text, seed=0, generator="cave", **recipe):
        study = Study(Recipe(generator, **recipe), text)
        return study.read(text).measure(study.subject.sample(seed))

    return value
