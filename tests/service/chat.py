"""A chat service on loopback. It keeps to what Discord and Slack publish about their webhooks."""

import json
import re
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

from tests.postgres import eventually

DISCORD, SLACK = "/api/webhooks/1/secret-token", "/services/T1/B1/secret-token"


class Chat(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.base = f"http://127.0.0.1:{self.server_port}"
        self.discord, self.slack = self.base + DISCORD, self.base + SLACK
        self.messages, self.pinged, self.requests, self.ids = {}, [], [], count(1000)
        self.mishap = None  # a status, or "hang"
        self.recovered = threading.Event()

    @property
    def texts(self):
        return list(self.messages.values())

    def hears(self, words, times=1):
        eventually(lambda: sum(words in text for text in self.texts) >= times)

    def answer(self, method, path, headers, body):
        self.requests.append((time.monotonic(), path))
        if self.mishap == "hang":
            self.recovered.wait(60)
            return 504, {}, {}
        if self.mishap == 429:
            self.mishap = None
            return (
                429,
                {"message": "You are being rate limited.", "retry_after": 1.5},
                {"Retry-After": "2"},
            )
        if self.mishap:
            return self.mishap, {}, {"Location": f"{self.base}/elsewhere"}
        return self._slack(body) if path == SLACK else self._discord(method, path, headers, body)

    def _discord(self, method, path, headers, body):
        if not re.fullmatch(r"DiscordBot \(.+, .+\)", headers["User-Agent"]):
            return 403, {}, {}
        if method == "DELETE":
            found = self.messages.pop(path.removeprefix(f"{DISCORD}/messages/"), None)
            return (204 if found else 404), None, {}
        if path.partition("?")[0] != DISCORD:
            return 404, {"message": "Unknown Webhook", "code": 10015}, {}
        text = body["content"]
        if not 0 < len(text.encode("utf-16-le")) // 2 <= 2000:
            return 400, {"message": "Invalid Form Body", "code": 50035}, {}
        allowed = body.get("allowed_mentions", {"parse": ["everyone", "users"]})
        self.pinged += re.findall("@everyone|@here", text) * ("everyone" in allowed["parse"])
        named = re.findall(r"<@(\d+)>", text)
        self.pinged += [id for id in named if "users" in allowed["parse"] or id in allowed["users"]]
        self.messages[id := str(next(self.ids))] = text
        return (200, {"id": id}, {}) if "wait=true" in path else (204, None, {})

    def _slack(self, body):
        if not body.get("text"):
            return 400, "no_text", {}
        self.pinged += re.findall(r"<[@!](\w+)>", body["text"])
        self.messages[str(next(self.ids))] = body["text"]
        return 200, "ok", {}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "null")
        status, answer, headers = self.server.answer(self.command, self.path, self.headers, body)
        content = (
            answer if isinstance(answer, str) else json.dumps(answer) * (answer is not None)
        ).encode()
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(content)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    do_DELETE = do_POST

    def log_message(self, *words):
        pass


@contextmanager
def chatting():
    with Chat() as chat:
        threading.Thread(target=chat.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield chat
        finally:
            chat.recovered.set()
            chat.shutdown()
