"""Holding seeds to their generator's promises, and to a user's requirements."""

from dataclasses import dataclass, replace
from typing import Final

from game.core.errors import InputError, printable, unknown
from game.lab.check.promises import PROMISES, Fault, broken_promises, rank
from game.lab.question import Question
from game.lab.recipe import GENERATORS, Recipe
from game.mapgen.layout import Hung, Layout, Unfinished

DEFAULT_SEEDS: Final = range(1000)


@dataclass(frozen=True)
class Failure:
    """A promise that a seed breaks: the map is not `promise`."""

    seed: int
    promise: str
    detail: str

    def __str__(self) -> str:
        return printable(f"seed {self.seed} is not {self.promise}: {self.detail}")


@dataclass(frozen=True)
class Audit(Question):
    require: tuple[str, ...] = ()
    allow: tuple[str, ...] = ()
    diagonal: bool = False  # Tiles that touch at a corner are connected.

    measured_as = "requirement"

    @classmethod
    def of(cls, recipe: Recipe, require: tuple[str, ...], allow: tuple[str, ...]) -> "Audit":
        """Refuse a promise that the generator does not make. `open-to-its-exit` needs no quotes."""
        plain = replace(recipe, diagonal=False) if recipe.generator in GENERATORS else recipe
        audit = cls(plain, require=require, diagonal=recipe.diagonal)
        subject = audit.ready().subject

        def promise(given: str) -> str:
            for find in (lambda: filter(None, PROMISES), subject.own_promises):
                for name in find():
                    if _spelling(name) == _spelling(given):
                        return name
            raise unknown("promise", given, [*filter(None, PROMISES), *subject.own_promises()])

        return replace(audit, allow=tuple(map(promise, allow))) if allow else audit

    def measured(self) -> tuple[str, ...]:
        return self.require

    def __call__(self, seeds: list[int]) -> list[Failure]:
        """Return each promise that each seed breaks, once."""
        return [Failure(seed, *fault[:2]) for seed in seeds for fault in self.inspect(seed)[1]]

    def inspect(self, seed: int, twice: bool = True) -> tuple[Layout | None, list[Fault]]:
        """Return a seed's map if it has one, and its faults, the worst first."""
        ready, layout = self.ready(), None
        subject = ready.subject
        try:
            if twice and "the same twice" not in self.allow:
                layout, how = subject.built_twice(seed)
            else:
                layout, how = subject.built_once(seed), ""
            faults = [Fault("the same twice", how)] * bool(how)
            faults += broken_promises(subject, layout, self.diagonal)
            for query in ready.metrics:
                sample = subject.sample(seed)
                sample.layout = layout
                if not query.measure(sample):
                    values = (
                        f"{name} has no value" if value is None else f"{name} is {value}"
                        for name, value in query.report(sample).items()
                    )
                    faults.append(Fault(query.text, ", ".join(values)))
        except Unfinished as error:
            faults = [Fault("finished in time" if isinstance(error, Hung) else "finished", error.reason)]
        except InputError:
            raise
        except Exception as error:  # A crash is one more finding, and the other seeds are still worth trying.
            faults = [Fault("finished", f"the generator crashed with {error!r}")]
        firsts: dict[str, Fault] = {}
        for fault in sorted(faults, key=lambda fault: rank(fault.promise)):
            firsts.setdefault(fault.promise, fault)
        return layout, [fault for fault in firsts.values() if fault.promise not in self.allow]


def _spelling(promise: str) -> list[str]:
    return promise.lower().replace("-", " ").replace("_", " ").split()
