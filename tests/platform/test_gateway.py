import asyncio
from threading import Event

from snowpit.server.gateway import THREADS, Gateway


def test_pages_are_served_while_house_bots_think():
    thought = Event()

    def site(environ, start_response):
        if environ["REQUEST_METHOD"] == "POST":
            thought.wait()
        start_response("200 OK", [("Content-Length", "2")])
        return [b"ok"]

    gateway = Gateway(site, [])

    async def ask(method, path):
        scope = {"type": "http", "http_version": "1.1", "method": method, "path": path}
        sent = asyncio.Queue()
        await gateway(scope | {"query_string": b"", "headers": []}, asyncio.Queue().get, sent.put)
        return sent.get_nowait()["status"]

    async def read_amid_moves():
        rush = range(sum(THREADS.values()))
        moves = [asyncio.create_task(ask("POST", "/play/avalanche/")) for _ in rush]
        try:
            await asyncio.sleep(0.05)
            return await asyncio.wait_for(ask("GET", "/play/avalanche/"), 30)
        finally:
            thought.set()
            await asyncio.gather(*moves)

    assert asyncio.run(read_amid_moves()) == 200
