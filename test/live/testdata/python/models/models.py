import socket
from typing import Generic, TypeVar

from pydantic import BaseModel, ConfigDict, RootModel

T = TypeVar("T")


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
    max_grams: float = float("inf")


class Batch(BaseModel, Generic[T]):
    loaves: list[T]


FindLoafResponse = Batch[Loaf]


class WeightsInput(RootModel[list[int]]):
    pass


class Oven(BaseModel):
    degrees: int


class Link(BaseModel):
    model_config = ConfigDict(arbitrary_types_allowed=True)
    connection: socket.socket
