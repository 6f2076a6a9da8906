"""Facts from a JSON Schema. `document` is where its references lead."""

from functools import reduce
from operator import getitem


def given(subject, schema, document, always=False):
    """What we send. A reader relies on each field, on its type, and on its having a value."""
    forms = list(_forms(schema, document))
    if always and not any(map(_allows_null, forms)):
        yield f"{subject} is always set"
    for form in forms:
        # Events are told apart by their `type`.
        tags = _values(form.get("properties", {}).get("type", {})) if len(forms) > 1 else []
        for name in [f"{subject}({tag})" for tag in tags] or [subject]:
            yield from _type_facts(name, form)
            for step, part in _parts(form):
                is_required = step[1:] in form.get("required", ())
                yield from given(name + step, part, document, always=is_required)


def taken(subject, schema, document):
    """What we accept. A sender relies on each field and value, and on nothing more being needed."""
    for form in _forms(schema, document):
        yield from _type_facts(subject, form)
        if _allows_null(form):
            yield f"{subject} may be null"
        yield from (f"{subject} requires {name}" for name in form.get("required", ()))
        for step, part in _parts(form):
            yield from taken(subject + step, part, document)


def _forms(schema, document):
    """The alternatives that a schema allows, with references followed."""
    inner = [each for key in ("allOf", "anyOf", "oneOf") for each in schema.get(key, ())]
    if "$ref" in schema:
        inner.append(reduce(getitem, schema["$ref"].split("/")[1:], document))
    if not inner:
        yield schema
    elif schema.get("nullable"):
        yield {"type": "null"}
    for each in inner:
        yield from _forms(each, document)


def _type_facts(subject, form):
    if form.get("type") != "null":
        yield f"{subject} is {form.get('type', 'anything')}"
    yield from (f"{subject} may be {value!r}" for value in _values(form))


def _parts(form):
    yield from ((f".{name}", part) for name, part in form.get("properties", {}).items())
    yield from ((f"[{index}]", part) for index, part in enumerate(form.get("prefixItems", ())))
    for key, step in (("items", "[]"), ("additionalProperties", ".*")):
        if isinstance(form.get(key), dict):
            yield step, form[key]


def _values(form):
    return [form["const"]] if "const" in form else form.get("enum", [])


def _allows_null(form):
    return form.get("nullable") or form.get("type") == "null" or None in _values(form)
