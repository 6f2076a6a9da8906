"""The site's health, for Prometheus."""

import shutil
from collections.abc import Iterator

from django.conf import settings
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from snowpit.matches.pruning import record_bytes
from snowpit.status.health import WINDOW_MINUTES, health, problems


class HealthCollector(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        now = health()
        free = shutil.disk_usage(settings.DATA).free
        for name, meaning, value in [
            ("workers", "Workers that are reporting in", now.workers),
            ("matches_running", "Matches in play", now.running),
            ("matches_retrying", "Matches queued again after an error", now.retrying),
            ("matches_set_aside", "Matches that failed too often to retry", now.set_aside),
            ("longest_wait_seconds", "The longest wait for a worker", now.longest_wait_seconds),
            ("games_per_minute", f"Over the last {WINDOW_MINUTES} minutes", now.games_per_minute),
            ("replay_bytes", "Stored replays that may be pruned", now.replay_bytes),
            ("record_bytes", "Stored logs, notes and timings of bots", record_bytes()),
            ("data_free_bytes", "Room on the disk of this machine's data folder", free),
        ]:
            yield GaugeMetricFamily(f"snowpit_{name}", meaning, value)
        queued = GaugeMetricFamily("snowpit_matches_queued", "Matches queued", labels=["purpose"])
        for purpose, count in now.queued.items():
            queued.add_metric([purpose], count)
        yield queued
        found = problems()
        yield GaugeMetricFamily("snowpit_degraded", "1 while matches cannot finish", bool(found))
        reasons = GaugeMetricFamily("snowpit_problem", "Why they cannot", labels=["reason"])
        for problem in found:
            reasons.add_metric([problem], 1)
        yield reasons
