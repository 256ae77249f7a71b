"""Prints the installed whop-sdk as an OpenAPI document. It carries Whop's text, so it is never committed.

The SDK has no tags, scopes or operation ids. A tag here is the name of the SDK's folder.
The SDK writes an optional value and a nullable one alike, so no schema here says null.
"""

import ast
import collections.abc
import datetime
import importlib
import inspect
import json
import pathlib
import re
import sys
import typing

import pydantic
import whop_sdk

Schema = dict[str, typing.Any]
SCALARS: dict[object, Schema] = {
    str: {"type": "string"},
    int: {"type": "integer"},
    float: {"type": "number"},
    bool: {"type": "boolean"},
    datetime.datetime: {"type": "string", "format": "date-time"},
}
MAX_DEPTH = 4
REPLY_DEPTH = 3


def schema(hint: typing.Any, depth: int = MAX_DEPTH) -> Schema:
    origin, members = typing.get_origin(hint), typing.get_args(hint)
    if origin is typing.Annotated:
        return schema(members[0], depth)
    if origin is typing.Union:
        # Each enum is written as a union with Any, to admit later values.
        variants = [schema(m, depth) for m in members if m not in (type(None), typing.Any)]
        return {"oneOf": variants} if len(variants) > 1 else next(iter(variants), {})
    if origin is typing.Literal:
        return {**SCALARS[type(members[0])], "enum": list(members)}
    if origin in (list, collections.abc.Sequence):
        return {"type": "array", "items": schema(members[0], depth)}
    if origin is dict:
        return {"type": "object", "additionalProperties": schema(members[1], depth) or True}
    if inspect.isclass(hint) and issubclass(hint, pydantic.BaseModel) and depth > 0:
        fields = {f.alias or name: f for name, f in hint.model_fields.items()}
        return {
            "type": "object",
            "properties": {name: schema(f.annotation, depth - 1) for name, f in fields.items()},
            "required": [name for name, f in fields.items() if f.is_required()],
        }
    return SCALARS.get(hint, {})


def as_json(content: Schema) -> Schema:
    return {"content": {"application/json": {"schema": content}}}


def operation(method: typing.Callable[..., object], route: str, sent: dict[str | None, ast.expr]) -> Schema:
    signature = inspect.signature(method)

    def source(value: ast.expr) -> inspect.Parameter | None:
        names = (node.id for node in ast.walk(value) if isinstance(node, ast.Name))
        return next((signature.parameters[name] for name in names if name in signature.parameters), None)

    def fields(place: str) -> dict[str, inspect.Parameter]:
        literal = sent.get(place)
        pairs = zip(literal.keys, literal.values) if isinstance(literal, ast.Dict) else ()
        return {ast.literal_eval(key): parameter for key, value in pairs if key and (parameter := source(value))}

    places = {"path": {name: signature.parameters[name] for name in re.findall(r"{(\w+)}", route)}, "query": fields("params")}
    result: Schema = {
        "description": (inspect.getdoc(method) or "").partition("Parameters\n")[0].strip(),
        "parameters": [
            {"in": place, "name": name, "required": p.default is p.empty, "schema": schema(p.annotation)}
            for place, parameters in places.items()
            for name, p in parameters.items()
        ],
        "responses": {"200": {"description": "Done.", **as_json(schema(typing.get_args(signature.return_annotation)[-1], REPLY_DEPTH))}},
    }
    if body := fields("json"):
        properties = {name: schema(p.annotation) for name, p in body.items()}
        required = [name for name, p in body.items() if p.default is p.empty]
        result["requestBody"] = as_json({"type": "object", "properties": properties, "required": required})
    elif "json" in sent and (whole := source(sent["json"])):
        result["requestBody"] = as_json(schema(whole.annotation))
    return result


def describe() -> Schema:
    root = pathlib.Path(whop_sdk.__file__).parent
    paths: dict[str, Schema] = {}
    for file in sorted(root.rglob("raw_client.py")):
        parts = file.relative_to(root.parent).with_suffix("").parts
        module = importlib.import_module(".".join(parts))
        blocking = file.read_text().partition("\nclass AsyncRaw")[0]
        client = next(n for n in ast.parse(blocking).body if isinstance(n, ast.ClassDef))
        for method in (n for n in client.body if isinstance(n, ast.FunctionDef)):
            for call in ast.walk(method):
                if not isinstance(call, ast.Call) or not isinstance(call.func, ast.Attribute) or call.func.attr != "request":
                    continue
                route = "/" + re.sub(r"{\w+\((\w+)\)}", r"{\1}", ast.unparse(call.args[0]).removeprefix("f").strip("'"))
                sent = {keyword.arg: keyword.value for keyword in call.keywords}
                described = operation(getattr(getattr(module, client.name), method.name), route, sent)
                described["tags"] = [parts[1].replace("_", " ")]
                paths.setdefault(route, {})[ast.literal_eval(sent["method"]).lower()] = described
    return {
        "openapi": "3.1.0",
        "info": {"title": "whop-sdk", "version": whop_sdk.__version__},
        "servers": [{"url": "https://api.whop.com/api/v1"}],
        "paths": paths,
    }


if __name__ == "__main__":
    json.dump(describe(), sys.stdout)
