import socket

from pydantic import BaseModel, ConfigDict


class Crust(BaseModel):
    dark: bool = False


class Loaf(BaseModel):
    name: str
    crust: Crust


class LoafCreate(BaseModel):
    """POST /loaves"""

    name: str


class FindLoafQuery(BaseModel):
    name: str


class FindLoafResponse(BaseModel):
    loaves: list[Loaf]


class Oven(BaseModel):
    degrees: int


class Link(BaseModel):
    model_config = ConfigDict(arbitrary_types_allowed=True)
    connection: socket.socket
