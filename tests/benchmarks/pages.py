"""How many bytes the screens are, and how many a move sends to each open page."""

from typing import NamedTuple

from tests.harness import Table
from tests.serving import FIGHT, serving

FEW, MANY = 10, 300
LARGEST_UPDATE = 20_000
WITNESS = 5_000
SEATS = ("GM", "Gil", "Screen")
SCREENS = ("table", "cast", "record")


class Size(NamedTuple):
    what: str
    ours: int
    baseline: int
    most: float  # the highest ratio that meets the target
    note: str = ""

    @property
    def met(self):
        return self.ours <= self.most * self.baseline

    def __str__(self):
        sizes = f"{self.ours / 1000:.1f} kB | {self.baseline / 1000:.1f} kB"
        target = f"≤ {self.most:g}: {'met' if self.met else 'MISSED'}{self.note}"
        return f"| {self.what} | {sizes} | {self.ours / self.baseline:.2f} | {target} |"


def measure(campaigns):
    return sizes(campaigns.new_path())


def sizes(location):
    tables = {foes: _fight(location, foes) for foes in (FEW, MANY)}
    with serving(location) as server:
        for name, page in (
            ("Table", ""),
            ("Cast", "/cast"),
            ("Cast, with every foe shown,", "/cast?all=foes-in-the-scene"),
        ):
            few, many = (_whole(server, table.campaign, page) for table in tables.values())
            yield Size(f"the GM's {name} at {MANY} foes, against {FEW}", many, few, MANY / FEW)
        for foes, table in tables.items():
            witness = 0
            for move, sent, unpacked, of_rows in _updates(server, table.campaign):
                witness = max(witness, of_rows)
                yield Size(
                    f"`{move}` at {foes} foes, against the limit",
                    sent,
                    LARGEST_UPDATE,
                    1,
                    f"; {unpacked / 1000:.1f} kB unpacked",
                )
            yield Size(f"the most that the witness adds, at {foes} foes", witness, WITNESS, 1)
    for table in tables.values():
        table.context.close()


def _fight(location, foes):
    script = FIGHT.replace("The Papacy Affair", f"{foes} foes").replace("rule decks physical", "")
    more = (f"character add Foe{n}x --npc melee=2 toughness=2" for n in range(1, foes))
    return Table(location, "\n    ".join([script, *more, "seat add GM --gm"]))


def _whole(server, campaign, page):
    with server.seat(campaign) as gm:
        return len(gm.get(f"{server.url}/table/{campaign.id}{page}").raise_for_status().content)


def _updates(server, campaign):
    """For each move, the most that any seat is sent on any screen: on the wire, unpacked, and for rows."""
    clients = [server.seat(campaign, seat) for seat in SEATS]
    pages = [(client, screen, {}) for client in clients for screen in SCREENS]

    kept = [None]

    def update(client, screen, versions):
        look, url = (
            {"screen": screen, "have": list(versions.values())},
            f"{server.url}/table/{campaign.id}/fragments",
        )
        without_rows = client.post(url, json=look).num_bytes_downloaded
        answer = client.post(url, json=look | {"kept": kept[0]})
        versions |= {
            id: fragment[0]
            for id, fragment in answer.raise_for_status().json()["fragments"].items()
        }
        sent = answer.num_bytes_downloaded
        later = 0
        if (
            kept[0] not in (None, answer.json()["receipt"])
            and "rows" not in answer.json()["witness"]
        ):
            after = {"after": kept[0].partition(":")[0]}
            later = client.get(
                url.replace("/fragments", "/rows"), params=after
            ).num_bytes_downloaded
        return sent, len(answer.content), sent - without_rows + later

    def give(type, **fields):
        for page in pages:
            update(*page)
        kept[0] = campaign.receipt()
        campaign.do({"type": type, **fields})
        return type, *map(max, zip(*(update(*page) for page in pages), strict=True))

    yield give("deal")
    card = campaign.status().characters["Gunther"].hand[0]
    yield give("assign", name="Gunther", ability="melee", cards=[card], at="Malvo")
    for name in ("Gunther", "Ysolde"):
        campaign.do({"type": "ready", "name": name})
    yield give("resolve")
    yield give("apply")
    yield give("note", text="The bridge gives way.")
    for client in clients:
        client.close()
