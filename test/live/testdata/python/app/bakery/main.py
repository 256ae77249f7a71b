"""A small app, which behaves badly on import in the ways that real ones do."""

import os
import threading
import time

from fastapi import FastAPI

from .models import Loaf

print('{"not": "the document"}')
os.write(1, b"nor is this\n")
threading.Thread(target=time.sleep, args=(3600,)).start()

app = FastAPI(title="Bakery")
app.mount("/back-room", FastAPI())
shelf: dict[str, Loaf] = {}


@app.post("/loaves")
def bake_loaf(loaf: Loaf) -> Loaf:
    shelf[loaf.name] = loaf
    return loaf


@app.get("/loaves/{name}")
def get_loaf(name: str) -> Loaf:
    return shelf[name]


def create_app() -> FastAPI:
    return app
