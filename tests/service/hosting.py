"""A server with a Host screen, on loopback. Its "home network" is another loopback address."""

import sqlite3
import threading
from contextlib import closing, contextmanager
from uuid import uuid4

import httpx

from cli.demo import play_example
from journal import Store
from service.network import listen
from service.server import Server

HOME = "127.0.0.2"


class Hosted:
    def __init__(self, server, port):
        self.server, self.store, self.port = server, server.hub.store, port
        self.url = f"http://127.0.0.1:{port}"
        self.link = server.host.link(self.url)
        self.browser = self.client()
        self.entered = self.browser.get(self.link)

    def client(self, **options):
        return httpx.Client(base_url=self.url, trust_env=False, timeout=60, **options)

    def post(self, route, **body):
        return self.browser.post(f"/host/{route}", json=body)

    def start(self, name, system="godwar", **options):
        answer = self.post("campaigns", name=name, system=system, options=options, key=uuid4().hex)
        assert answer.status_code == 200, answer.text
        return self.store.campaign(name)

    def upload(self, content):
        headers = {"Content-Type": "application/octet-stream"}
        answer = self.browser.post("/host/import", content=content, headers=headers)
        return [(each["good"], each["text"]) for each in answer.json()["outcomes"]]

    def names(self):
        return [campaign.name for campaign in self.store.campaigns()]


@contextmanager
def hosting(location, home=lambda: HOME, **options):
    with Store(location, create=True) as store, listen("127.0.0.1", 0) as listener:
        server = Server(store, play_example=play_example, home=home, **options)
        port = listener.getsockname()[1]
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        try:
            yield Hosted(server, port)
        finally:
            server.handle_exit(0, None)
            thread.join(20)


def spoil(location, campaign, seq):
    """Damage one entry, as a failing disk might."""
    with closing(sqlite3.connect(location)) as database, database:
        database.execute("DROP TRIGGER IF EXISTS entries_never_change")
        database.execute(
            "UPDATE stored_events SET state = ? WHERE originator_id = ? AND originator_version = ?",
            (b"junk", campaign.id, seq),
        )
