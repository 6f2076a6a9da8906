"""The API, as its OpenAPI document has it, and the address of every page."""

import re

from django.urls import URLResolver, get_resolver
from drf_spectacular.generators import SchemaGenerator

from tests.released.surface.shapes import given, taken


def facts():
    document = SchemaGenerator().get_schema(public=True)
    routes = {re.sub(r"\{\w+\}", "*", path): each for path, each in document["paths"].items()}
    for path, operations in routes.items():
        for method, operation in operations.items():
            yield from _operation_facts(f"api {method.upper()} {path}", operation, document)
    for pattern in _patterns(get_resolver()):
        yield from (f"page {path}" for path in _addresses(pattern) if path not in routes)


def _operation_facts(route, operation, document):
    yield route
    for parameter in operation.get("parameters", ()):
        if parameter["in"] == "query":
            yield from taken(f"{route} ?{parameter['name']}", parameter["schema"], document)
            if parameter.get("required"):
                yield f"{route} requires ?{parameter['name']}"
    body = operation.get("requestBody", {})
    if body.get("required"):
        yield f"{route} requires a request"
    for media_type, content in body.get("content", {}).items():
        yield f"{route} takes {media_type}"
        yield from taken(f"{route} request", content["schema"], document)
    for status, response in operation["responses"].items():
        # Every route has the same error, so it is told once.
        subject = "api error" if status == "4XX" else f"{route} {status}"
        yield subject
        for media_type, content in response.get("content", {}).items():
            if media_type != "application/json":
                yield f"{subject} is {media_type}"
            else:
                yield from given(subject, content["schema"], document)


def _patterns(resolver, prefix="/"):
    for entry in resolver.url_patterns:
        pattern = prefix + str(entry.pattern).removeprefix("^").removesuffix("$")
        if isinstance(entry, URLResolver) and entry.namespace != "admin":
            yield from _patterns(entry, pattern)
        else:
            yield pattern


def _addresses(pattern):
    """With a star for each variable part, and one address for each word of a choice."""
    if choice := re.search(r"\(\?P<\w+>([\w|-]+)\)", pattern):
        for word in choice[1].split("|"):
            yield from _addresses(pattern.replace(choice[0], word))
    else:
        yield re.sub(r"\(\?P<\w+>[^)]*\)|<[\w:]+>", "*", pattern)
