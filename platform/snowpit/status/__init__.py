"""How the site is doing: the status page, `/healthz` and `/metrics`."""
