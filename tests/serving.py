"""The installed command's server on loopback, and clients for its seats."""

import json
import signal
import subprocess
import tempfile
from contextlib import contextmanager

import httpx

from tests.harness import COMMAND, environment

FIGHT = """
    init "The Papacy Affair"
    rule decks physical
    character add Gunther melee=4 athletics=2 dodge=3 toughness=3 survival=1 willpower=2
    character add Ysolde magic=3 dodge=1 toughness=2 willpower=3
    character add Malvo --npc --effort 3 --armor 2 melee=4 athletics=2 toughness=3 willpower=2
    weapon Gunther sword --bonus 2 --default melee
    scene "Ambush on the bridge"
    seat add Gil --plays Gunther
    seat add Yara --plays Ysolde
    seat add Screen
"""


class Server:
    def __init__(self, location, *flags, port=0):
        self.log = tempfile.TemporaryFile("w+")  # noqa: SIM115  (closed in stop)
        self.process = subprocess.Popen(
            [COMMAND, "serve", "-j", str(location), "--port", str(port), "--json", *flags],
            env=environment(),
            stdout=subprocess.PIPE,
            stderr=self.log,
            text=True,
        )
        first = self.process.stdout.readline()
        assert first, self.stop()
        told = json.loads(first)
        self.url = f"http://127.0.0.1:{port}" if port else told["url"]
        self.invitations = {found["name"]: found for found in told["campaigns"]}
        assert httpx.get(f"{self.url}/healthz", timeout=30, trust_env=False).status_code == 200

    def client(self, campaign_id, token=None):
        return httpx.Client(
            base_url=f"{self.url}/api/campaigns/{campaign_id}",
            headers={"Authorization": f"Bearer {token}"} if token else {},
            timeout=30,
            trust_env=False,
        )

    def seat(self, campaign, name="GM"):
        return self.client(campaign.id, campaign.new_token(name))

    def link(self, campaign, name="GM"):
        return f"{self.url}/join/{campaign.new_token(name)}"

    def stop(self, how=signal.SIGTERM):
        """Stop it, and return all that it wrote after its links."""
        if self.log.closed:
            return ""
        self.process.send_signal(how)
        said = self.process.communicate(timeout=20)[0]
        with self.log:
            self.log.seek(0)
            return said + self.log.read()


@contextmanager
def serving(location, *flags, port=0):
    server = Server(location, *flags, port=port)
    try:
        yield server
    finally:
        said = server.stop()
    assert "Traceback" not in said, said


@contextmanager
def listening(client, **request):
    """The events of a stream as (id, entry), from the moment that it is open."""
    with client.stream("GET", "/stream", **request) as response:
        assert response.status_code == 200
        lines = response.iter_lines()
        assert next(lines).startswith("retry:")

        def events():
            number = None
            for line in lines:
                if line.startswith("id: "):
                    number = int(line[4:])
                elif line.startswith("data: "):
                    yield number, json.loads(line[6:])

        yield events()
