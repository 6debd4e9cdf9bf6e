from contextlib import contextmanager

import pytest

from game.lab.query.compiler import QueryCompiler
from game.lab.recipe import Recipe


@pytest.fixture
def value():
    """The value of a query or a metric on one seed."""

    def value(text, seed=0, generator="cave", **recipe):
        recipe |= {"edition": 1} if generator == "floor" else {}
        compiler = QueryCompiler(Recipe(generator, **recipe), text)
        return compiler.read(text).measure(compiler.subject.sample(seed))

    return value


@pytest.fixture
def ctrl_c(monkeypatch):
    """A block in which a kind of question is interrupted once it has done more than 15 seeds."""

    @contextmanager
    def ctrl_c(kind):
        work, done = kind.__call__, []

        def interrupted(question, batch):
            if len(done) > 15:
                raise KeyboardInterrupt
            done.extend(batch)
            return work(question, batch)

        with monkeypatch.context() as patch:
            patch.setattr(kind, "__call__", interrupted)
            yield

    return ctrl_c
