"""The steps by which a draft becomes a living floor."""

from game.engine.state.catalog import Catalog, FloorPlan
from game.engine.state.works import Deal
from game.engine.state.world import Floor
from game.floors.draft import Draft
from game.floors.dress import grow_skirts
from game.floors.living.people import Foreman
from game.floors.living.places import Surveyor, build_vault


class Settlement:
    """Vaults come before loops are dug, sites before hazards are set, and the inhabitants last."""

    def __init__(self, catalog: Catalog, plan: FloorPlan, deal: Deal, draft: Draft) -> None:
        self.catalog, self.plan, self.deal, self.draft = catalog, plan, deal, draft
        built = ((lock, build_vault(draft, catalog, lock)) for lock in deal.locks)
        self.vaults = [(lock, building) for lock, building in built if building]
        self.sites: dict[str, list[tuple[int, int]]] = {}

    def build_sites(self) -> None:
        surveyor = Surveyor(self.draft, self.catalog)
        for lock, building in self.vaults:
            surveyor.settle(lock, building.front)
        for works in self.deal.works:
            surveyor.settle(works, self.vaults[0][1].front if works.alarm and self.vaults else None)
        self.sites = surveyor.sites
        grow_skirts(self.draft, self.catalog, [at for sites in self.sites.values() for at in sites])
        surveyor.reserve()

    def people(self, floor: Floor, seed: int) -> None:
        foreman = Foreman(self.catalog, self.catalog.acts[self.plan.act], seed, self.draft, floor, self.sites)
        vault, pen = [*(building for _, building in self.vaults), None, None][:2]
        for lock, building in self.vaults:
            foreman.staff(lock, building, pen if building is vault else None)
        for works in self.deal.works:
            foreman.staff(works, vault)
        hoard = (
            dict(zip(vault.inside[::3] + vault.inside[1::3], self.plan.hoard, strict=False)) if vault else {}
        )
        floor.items |= hoard
        floor.hoarded |= set(hoard)
        # The prize and its alarm are known from the start, so there is somewhere to go and something to plan.
        shown = [at for _, building in self.vaults for at in building.tiles()]
        shown += [at for name in self.deal.alarm_sites() for at in self.sites[name]]
        floor.known = floor.known.changed({at: floor.land.tile(at) for at in shown})
