"""The Celery application. A message is only a wake-up, so losing or doubling one does no harm."""

import logging
import ssl

from celery import Celery
from django.conf import settings

log = logging.getLogger(__name__)

WAKE_UP = "snowpit.play_waiting_matches"

app = Celery("snowpit", fixups=[])
app.conf.update(
    task_default_queue="snowpit",
    task_ignore_result=True,
    task_publish_retry=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    worker_prefetch_multiplier=1,
    # Only to quiet a warning: it concerns tasks that are acknowledged late, and ours are not.
    worker_cancel_long_running_tasks_on_connection_loss=True,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
)
if settings.BROKER_URL:
    app.conf.update(
        broker_url=settings.BROKER_URL,
        # An upload's request must not hang on a broker that is down, or silent.
        broker_transport_options={
            "max_retries": 0,
            "socket_connect_timeout": 2,
            "socket_timeout": 3,
            "socket_keepalive": True,
        },
    )
    if settings.BROKER_URL.startswith("rediss://"):
        # Celery would take any certificate. `ssl_` options in the address replace these.
        app.conf.broker_use_ssl = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
else:
    app.conf.update(
        broker_url="folder://localhost",
        broker_transport="snowpit.operations.folder_transport:Transport",
    )


def wake_workers(count: int = 1) -> None:
    try:
        for _ in range(count):
            app.send_task(WAKE_UP)
    except Exception as error:
        log.warning("Could not wake a worker, so the scheduler will try again: %s", error)
