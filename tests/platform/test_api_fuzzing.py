"""schemathesis sends what the OpenAPI document allows and what it forbids, to a real server."""

import subprocess
import sys
from pathlib import Path

import pytest

from snowpit.accounts.services import issue_token
from tests.matrix import in_matrix_but
from tests.platform.world import build_world

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance"

# Most requests are about rows that exist, or nearly all would end in a 404.
CONFIGURATION = """\
[dictionaries.ids]
values = {ids}
[dictionaries.slugs]
values = ["duel", "avalanche"]
[parameters]
"path.id" = {{ dictionary = "ids", probability = 0.8 }}
"path.slug" = {{ dictionary = "slugs", probability = 0.8 }}
"path.game" = {{ dictionary = "slugs", probability = 0.8 }}
"path.index" = "0"
"path.entrant" = "0"
"""


@pytest.mark.slow
@pytest.mark.parametrize("examples", in_matrix_but([3, 12], 3))
def test_no_request_gives_a_500_or_an_answer_unlike_the_schema(
    live_server, transactional_db, client, worker, ladder, ada, tmp_path, examples
):
    world = build_world(worker, ladder, ada)
    ids = sorted({row.pk for row in (world.bot, world.submission, world.rejected, world.match)})
    (tmp_path / "schemathesis.toml").write_text(CONFIGURATION.format(ids=list(map(str, ids))))
    # Fetched here, since schemathesis waits only ten seconds for it, however busy the machine.
    (tmp_path / "schema.json").write_bytes(client.get("/api/v1/schema/").content)
    run = subprocess.run(
        [
            *(Path(sys.executable).with_name("schemathesis"), "run"),
            *("schema.json", f"--url={live_server.url}"),
            f"--header=Authorization: Token {issue_token(ada, 'fuzzing')}",
            f"--checks={CHECKS},response_schema_conformance",
            *("--phases=fuzzing", f"--max-examples={examples}", "--seed=1", "--no-color"),
            *("--suppress-health-check=all", "--request-timeout=120"),
            # It would revoke the token in use.
            "--exclude-method=DELETE",
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=900,
    )
    print(run.stdout)
    assert run.returncode == 0, run.stderr
