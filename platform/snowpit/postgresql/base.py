"""A server that has frozen keeps its own timeouts no more, and TCP still finds it alive."""

from typing import Any

from django.conf import settings
from django.db.backends.postgresql import base
from psycopg import OperationalError
from psycopg.pq import TransactionStatus


class DatabaseWrapper(base.DatabaseWrapper):
    is_patient = False
    """Migrations, backups and restores set this, since one statement may be a whole table's."""

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        wait = connection.wait

        def wait_in_time(steps: Any, *how: float, **more: float) -> Any:
            seconds = settings.SERVICE_TIMEOUT_SECONDS * (120 if self.is_patient else 1)
            try:
                return wait(steps, *how, **{"timeout": seconds, **more})
            except OperationalError as error:
                if connection.pgconn.transaction_status != TransactionStatus.ACTIVE:
                    raise
                connection.close()  # its answer may yet come, in the midst of another's
                raise OperationalError(f"PostgreSQL gave no answer in {seconds:g} s.") from error

        connection.wait = wait_in_time
        return connection
