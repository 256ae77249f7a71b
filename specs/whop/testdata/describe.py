"""Prints the operations of the installed whop-sdk as OpenAPI, without prose, keyed like "get /plans/{id}".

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
MAX_DEPTH = 5


def schema(hint: typing.Any, depth: int = 0) -> Schema:
    origin, members = typing.get_origin(hint), typing.get_args(hint)
    if origin is typing.Union:
        # Each enum is written as a union with Any, to admit later values.
        variants = [schema(m, depth) for m in members if m not in (type(None), typing.Any)]
        return variants[0] if len(variants) == 1 else {"oneOf": variants}
    if origin is typing.Literal:
        return {**SCALARS[type(members[0])], "enum": list(members)}
    if origin in (list, collections.abc.Sequence):
        return {"type": "array", "items": schema(members[0], depth)}
    if origin is dict:
        return {"type": "object", "additionalProperties": schema(members[1], depth) or True}
    if inspect.isclass(hint) and issubclass(hint, pydantic.BaseModel) and depth < MAX_DEPTH:
        fields = {f.alias or name: f for name, f in hint.model_fields.items()}
        return {
            "type": "object",
            "properties": {name: schema(f.annotation, depth + 1) for name, f in fields.items()},
            "required": [name for name, f in fields.items() if f.is_required()],
        }
    return SCALARS.get(hint, {})


def as_json(content: Schema) -> Schema:
    return {"content": {"application/json": {"schema": content}}}


def operation(method: typing.Callable[..., object], route: str, sent: dict[str | None, ast.expr]) -> Schema:
    signature = inspect.signature(method)

    def fields(place: str) -> dict[str, inspect.Parameter]:
        literal = sent.get(place)
        names = [ast.literal_eval(key) for key in literal.keys if key] if isinstance(literal, ast.Dict) else []
        return {name: signature.parameters[name] for name in names}

    places = {"path": {name: signature.parameters[name] for name in re.findall(r"{(\w+)}", route)}, "query": fields("params")}
    result: Schema = {
        "parameters": [
            {"in": place, "name": name, "required": p.default is p.empty, "schema": schema(p.annotation)}
            for place, parameters in places.items()
            for name, p in parameters.items()
        ],
        "responses": {"200": as_json(schema(typing.get_args(signature.return_annotation)[-1]))},
    }
    if body := fields("json"):
        properties = {name: schema(p.annotation) for name, p in body.items()}
        required = [name for name, p in body.items() if p.default is p.empty]
        result["requestBody"] = as_json({"type": "object", "properties": properties, "required": required})
    return result


def describe(wanted: list[str]) -> dict[str, Schema]:
    root, found = pathlib.Path(whop_sdk.__file__).parent, {}
    for resource in {key.split("/")[1] for key in wanted}:
        for file in (root / resource).rglob("raw_client.py"):
            module = importlib.import_module(".".join(file.relative_to(root.parent).with_suffix("").parts))
            client = next(n for n in ast.parse(file.read_text()).body if isinstance(n, ast.ClassDef) and n.name.startswith("Raw"))
            for method in (n for n in client.body if isinstance(n, ast.FunctionDef)):
                for call in ast.walk(method):
                    if not isinstance(call, ast.Call) or not ast.unparse(call.func).endswith("httpx_client.request"):
                        continue
                    route = "/" + re.sub(r"{\w+\((\w+)\)}", r"{\1}", ast.unparse(call.args[0]).removeprefix("f").strip("'"))
                    sent = {keyword.arg: keyword.value for keyword in call.keywords}
                    key = f"{ast.literal_eval(sent['method']).lower()} {route}"
                    if key in wanted:
                        found[key] = operation(getattr(getattr(module, client.name), method.name), route, sent)
    return found


if __name__ == "__main__":
    json.dump(describe(sys.argv[1:]), sys.stdout)
