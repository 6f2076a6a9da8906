"""Builds the image that bots run in."""

import io
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from sandbox.docker.engine import Engine, image_name, our_error
from sandbox.interface import SandboxError

# A link to deploy/sandbox/Dockerfile, which a wheel carries as a copy.
DOCKERFILE = Path(__file__).with_name("Dockerfile.txt")
DEFAULT_BASE = f"python:{sys.version_info.major}.{sys.version_info.minor}-slim-bookworm"


def build_image(
    python_packages: Sequence[str],
    debian_packages: Sequence[str] = (),
    base: str = DEFAULT_BASE,
    network: str | None = None,
) -> Iterator[str]:
    """Yields the build's output as it comes. Raises SandboxError if a step fails."""
    with our_error():
        steps = Engine().api.build(
            fileobj=io.BytesIO(DOCKERFILE.read_bytes()),
            tag=image_name(),
            buildargs={
                "BASE": base,
                "PYTHON_PACKAGES": " ".join(python_packages),
                "DEBIAN_PACKAGES": " ".join(debian_packages),
            },
            network_mode=network,
            rm=True,
            forcerm=True,
            decode=True,
        )
        for step in steps:
            if "error" in step:
                raise SandboxError(f"The image cannot be built: {step['error'].strip()}")
            yield step.get("stream", "")
