"""Usage: export.py ANSWER MODULE [APP]. Writes the app's OpenAPI document, or the module's Pydantic models, to ANSWER."""

from __future__ import annotations

import importlib
import json
import math
import os
import re
import sys
import traceback
from collections import Counter
from pathlib import Path
from types import ModuleType
from typing import Any

ANOTHER = "activate your project's environment, or name its interpreter with --python"
METHODS = "get|put|post|delete|options|head|patch|trace"


class Refusal(Exception):
    """A message that needs no traceback."""


def load(target: str) -> ModuleType:
    sys.path.insert(0, os.getcwd())
    if not target.endswith(".py"):
        return importlib.import_module(target)
    # A file within a package is imported as part of it, so that its relative imports work.
    file = Path(target).absolute()
    root = file.parent
    while (root / "__init__.py").exists() and root != root.parent:
        root = root.parent
    sys.path.insert(0, str(root))
    name = ".".join(part for part in file.relative_to(root).with_suffix("").parts if part != "__init__")
    module = importlib.import_module(name)
    if not file.samefile(getattr(module, "__file__", None) or root):
        raise Refusal(f"Python already has a module named {name}; rename the file")
    return module


def is_app(thing: object) -> bool:
    return any(base.__module__ == "fastapi.applications" for base in type(thing).__mro__)


def apps_in(module: ModuleType, target: str) -> list[str]:
    return [f"{target}:{name}" for name, thing in vars(module).items() if is_app(thing)]


def shorten_ids(document: dict[str, Any]) -> None:
    """FastAPI makes up IDs such as list_books_books_get. Where the function's name is unique, that is the better one."""
    named = []
    for path, item in document.get("paths", {}).items():
        suffix = re.compile(re.sub(r"\W", "_", path) + f"_({METHODS})$")
        operations = [op for op in item.values() if isinstance(op, dict) and "operationId" in op]
        named += [(op, suffix.sub("", op["operationId"])) for op in operations]
    uses = Counter(name for _, name in named)
    for operation, name in named:
        if name and uses[name] == 1:
            operation["operationId"] = name


def export_app(module: ModuleType, target: str, attribute: str) -> dict[str, Any]:
    name = attribute.removesuffix("()")
    others = " or ".join(apps_in(module, target))
    way_out = f"use {others}" if others else "name the variable that holds FastAPI()"
    if not hasattr(module, name):
        raise Refusal(f"the module has no {name}; {way_out}")
    app = getattr(module, name)
    if name != attribute:
        app = app()
    elif type(app).__name__ == "function":
        raise Refusal(f"{name} is a function; if it is a factory that returns the app, write '{target}:{name}()'")
    if not is_app(app):
        raise Refusal(f"{attribute} is of type {type(app).__name__}, not a FastAPI app; {way_out}")
    document = app.openapi()
    shorten_ids(document)
    mounts = [route.path for route in app.routes if is_app(getattr(route, "app", None))]
    return {"document": text(document), "hasServer": bool(document.get("servers")), "mounts": mounts}


def export_model(name: str, model: Any) -> dict[str, Any]:
    if not hasattr(model, "model_json_schema"):
        raise Refusal(f"{name} is a Pydantic 1 model; install pydantic 2, and import BaseModel from pydantic, not pydantic.v1")
    try:
        sent, received = (model.model_json_schema(mode=mode) for mode in ("validation", "serialization"))
        parts = [*sent.get("$defs", {}), *received.get("$defs", {}), *(base.__name__ for base in model.__mro__[1:])]
        return {"name": name, "input": text(sent), "output": text(received), "parts": parts, "type": sent.get("type")}
    except Exception as error:
        return {"name": name, "failure": str(error).partition("\n")[0] or type(error).__name__}


def export_models(module: ModuleType, target: str) -> dict[str, Any]:
    def is_model(thing: object) -> bool:
        if not isinstance(thing, type) or thing.__module__.startswith(("pydantic.", "pydantic_settings.")):
            return False
        return any(base.__module__ in ("pydantic.main", "pydantic.v1.main") for base in thing.__mro__)

    # Pydantic itself adds names such as Page[Book] to the module.
    models = [export_model(name, thing) for name, thing in list(vars(module).items()) if name.isidentifier() and is_model(thing)]
    return {"models": models, "apps": apps_in(module, target)}


def text(document: object) -> str:
    def without_infinity(members: dict[str, Any]) -> dict[str, Any]:
        """JSON has no way to write a default or a bound such as float("inf")."""
        return {key: value for key, value in members.items() if not isinstance(value, float) or math.isfinite(value)}

    document = json.loads(json.dumps(document), object_hook=without_infinity)
    return json.dumps(document, indent=2, ensure_ascii=False, allow_nan=False) + "\n"


def answer(target: str, attribute: str) -> dict[str, Any]:
    try:
        if sys.version_info < (3, 9):
            raise Refusal(f"{sys.executable} is older than Python 3.9; {ANOTHER}")
        module = load(target)
        return export_app(module, target, attribute) if attribute else export_models(module, target)
    except Refusal as refusal:
        return {"error": str(refusal)}
    except BaseException as error:  # also a module that calls sys.exit
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename != __file__ and "importlib" not in f.filename]
        trace = "".join(traceback.format_list(frames[-5:]) + traceback.format_exception_only(type(error), error))
        advice = f"Python failed; correct this, or set the variables that the module needs.\n{trace}"
        if isinstance(error, ModuleNotFoundError) and frames:
            advice = f"{sys.executable} has no module {error.name}; install it, {ANOTHER}.\n{trace}"
        elif isinstance(error, ModuleNotFoundError):
            advice = f"{sys.executable} finds no module {error.name} in {os.getcwd()}; name its file, as in src/shop/main.py:app"
        return {"error": advice}


if __name__ == "__main__":
    _, destination, module_name, app_name = sys.argv
    del sys.argv[1:]  # the module may parse them
    Path(destination).write_text(json.dumps(answer(module_name, app_name)), encoding="utf-8")
    os._exit(0)  # without waiting for threads that the module started
