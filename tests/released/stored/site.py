"""A site run as a deployment runs it, so that the scheduler and the workers can be left off."""

import socket
import subprocess
import sys
from contextlib import contextmanager

import requests

from tests.running_site import RunningSite


class DeployedSite(RunningSite):
    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.environment.pop("DJANGO_SETTINGS_MODULE", None)  # pytest's, which gunicorn would obey

    @contextmanager
    def web(self):
        """With nothing else running, only a request can change what is stored."""
        gunicorn = [sys.executable, "-P", "-m", "gunicorn", "--config=python:snowpit.server.web"]
        with socket.create_server(("127.0.0.1", 0)) as listener:
            self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
            bind = f"--bind=fd://{listener.fileno()}"
            with self._running([*gunicorn, bind], pass_fds=[listener.fileno()]):
                listener.close()  # or a request would wait in vain on a server that has failed
                yield self

    def worker(self):
        return self._running([*self.command, "manage", "worker"])

    def scheduler(self):
        return self._running([*self.command, "manage", "scheduler"])

    @contextmanager
    def _running(self, command, **options):
        with subprocess.Popen(
            command, env=self.environment, cwd=self.data.parent, **options
        ) as process:
            try:
                yield process
            finally:
                process.terminate()

    def post(self, route, token, **fields):
        return self.send("POST", route, token, **fields)

    def send(self, method, route, token, **fields):
        response = self.get(route, token, method, json=fields)
        return response.json() if response.content else None

    def rows(self, route, token):
        """Those of every page."""
        page = self.api(route, token)
        return page["results"] + (self.rows(page["next"], token) if page["next"] else [])

    def signed_in(self, name, password):
        browser = requests.Session()
        self.submit(browser, "/accounts/login/", username=name, password=password)
        return browser

    def submit(self, browser, address, **fields):
        """Fill in a page's form. Gives the address of the page that follows."""
        browser.get(self.url + address, timeout=60)
        fields["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
        response = browser.post(self.url + address, fields, timeout=60)
        assert response.ok, response.text
        assert response.history, f"{address} refused the form:\n{response.text}"
        return response.url.removeprefix(self.url)
